# For each event of story.ndjson that changes rows: TABLE/ID, with columns that it must then have, or "gone".
e001: {sessions/story: {status: active, project_id: p1, title: Fix the ring buffer – größer als 容量}}
e010: {messages/m1: {role: user, token_estimate: 4, content_json: [{type: text, text: Fix the build.}]}}
e011: {message_drafts/m2: {status: streaming, parent_message_id: m1}}
e013: {message_drafts/m2: {status: error, partial_content_json: [{type: text, text: "On"}]}}
e014: {message_drafts/m3: {status: streaming}}
e015: {message_drafts/m3: gone, messages/m3: {role: assistant, parent_message_id: m1, metadata_json: {cache: null}}}
e017: {tasks/t1: {status: pending, session_id: story, type: execute, title: Fix the build}}
e018:
  tasks/t2: {status: pending}
  task_dependencies/t2/0: {task_id: t2, depends_on_task_id: t1, dependency_type: hard}
e019: {workspaces/w1: {status: active, task_id: t1, strategy: worktree, branch_name: air/t1}}
e020: {agents/a0: {status: running, agent_type: executor, task_id: t1}}
e021:
  tasks/t1: {status: running, assigned_agent_id: a0, started_at: "2026-05-27T10:00:21.000Z"}
  task_attempts/t1-0: {status: running, task_id: t1, attempt_index: 0}
e022: {agents/a0: {status: lost, completed_at: "2026-05-27T10:00:22.000Z"}}
e023: {tasks/t1: {status: failed}, task_attempts/t1-0: {status: failed, failure_summary: the worker was lost}}
e024: {agents/a1: {status: running}}
e025:
  tasks/t1: {status: running, assigned_agent_id: a1, workspace_id: w1, completed_at: null}
  task_attempts/t1-1: {status: running, attempt_index: 1}
e031: {tool_runs/r1: {status: running, tool_name: cpp.build, task_id: t1, agent_id: a1, origin_message_id: m3}}
e032: {command_runs/c1: {command: ninja, tool_run_id: r1, completed_at: null, status: null}}
e036: {artifacts/x1: {type: log, path: artifacts/x1.log, size_bytes: 0, command_run_id: c1}}
e037: {diagnostics/g1: {severity: error, file: src/ring.cpp, line: 12, column: 5, semantic_signature: "undeclared:head"}}
e038: {command_runs/c1: {exit_code: 1, duration_ms: 840, combined_artifact_id: x1, diagnostic_ids_json: [g1]}}
e039: {evidence_refs/ev1: {kind: build_log, artifact_id: x1, diagnostic_id: g1, message_id: m3}}
e040: {tool_runs/r1: {status: ok, output_json: {errors: 1}, duration_ms: 851, artifact_ids_json: [x1]}}
e041: {tool_runs/r2: {status: running, input_json: {command: ./missing}}}
e042: {command_runs/c2: {command: ./missing}}
e043: {command_runs/c2: {exit_code: null, error_json: {kind: environment_error, message: cannot start}}}
e044: {tool_runs/r2: {status: error, error_json: {kind: tool_error, message: cannot start}}}
e045: {tool_runs/r3: {status: running}}
e046: {tool_runs/r3: {status: cancelled}}
e047: {tasks/t1: {status: completed, worker_result_json: {status: completed}}, task_attempts/t1-1: {status: completed}}
e048: {agents/a1: {status: completed}}
e049: {workspaces/w1: {status: active, metadata_json: {merge: {strategy: fast_forward, in_progress: true}}}}
e050: {workspaces/w1: {status: conflicted}}
e051: {workspaces/w1: {merged_at: null}}
e052: {workspaces/w1: {status: merged, merged_at: "2026-05-27T10:00:52.000Z"}}
e053: {workspaces/w1: {status: cleaned}}
e054: {agents/a2: {agent_type: reviewer}}
e055: {tasks/t2: {status: running}, task_attempts/t2-0: {status: running}}
e056: {tasks/t2: {status: blocked, status_reason: two designs fit}, task_attempts/t2-0: {status: blocked}}
e057: {agents/a2: {status: cancelled}}
e058: {messages/m4: {role: user, parent_message_id: m3}}
e061: {tasks/t2: {status: cancelled}}
e062: {tasks/t3: {status: pending}}
e063: {tasks/t3: gone}
e064: {tasks/t4: {status: pending}}
e065: {tasks/t4: {status: invalidated}}
e066: {tasks/t5: {type: debug}}
e067: {agents/a3: {agent_type: debugger}}
e068: {tasks/t5: {status: running}, task_attempts/t5-0: {status: running}}
e069: {tasks/t5: {status: interrupted}, task_attempts/t5-0: {status: interrupted}}
e070: {agents/a3: {status: failed, error_json: {kind: interrupted, message: the host stopped}}}
e072: {tasks/t6: {type: compact}}
e073: {agents/a4: {agent_type: compactor}}
e074: {tasks/t6: {status: running, assigned_agent_id: a4}}
e075: {tasks/t6: {status: failed}}
e076: {agents/a4: {status: failed}}
e078: {tasks/t7: {status: pending}}
e079: {agents/a5: {status: running}}
e080: {tasks/t7: {status: running}}
e081: {summaries/y1: {type: compaction, range_start_message_id: m1, range_end_message_id: m3}}
e082: {tasks/t7: {status: completed}}
e083: {agents/a5: {status: completed}}
e089: {sessions/story: {status: archived}}
e090: {sessions/story: {status: deleted, updated_at: "2026-05-27T10:01:30.000Z"}}
