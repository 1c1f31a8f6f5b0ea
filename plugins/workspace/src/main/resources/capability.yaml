id: workspace
version: 0.1.0
spi: "1.0"
description: Gives workers their own copies of the project, and brings their work back.
entry: air.workspace.WorkspacePlugin
hooks: [due]

programs:
  - name: git
    optional: true
    check: [git, --version]
    version: ">=2.29"
    risk: toolchain
    install: {apt: git, dnf: git, pacman: git, apk: git, brew: git}

config_schema:
  type: object
  additionalProperties: false
  properties:
    allow_empty_submodules:
      description: Whether a workspace may be made while a submodule is not checked out.
      type: boolean
      default: false

events:
  - type: workspace.create.started
    persistence: durable
    schema: schemas/workspace.create.started.json
    intent: {key: workspace_id, closed_by: [workspace.created, workspace.create.failed]}
  - {type: workspace.created, persistence: durable, schema: schemas/workspace.created.json}
  - {type: workspace.create.failed, persistence: durable, schema: schemas/workspace.create.failed.json}
  - type: workspace.merge.started
    persistence: durable
    schema: schemas/workspace.merge.started.json
    intent: {key: workspace_id, closed_by: [workspace.merge.completed, workspace.merge.conflicted, workspace.merge.failed]}
  - {type: workspace.merge.completed, persistence: durable, schema: schemas/workspace.merge.completed.json}
  - {type: workspace.merge.conflicted, persistence: durable, schema: schemas/workspace.merge.conflicted.json}
  - {type: workspace.merge.failed, persistence: durable, schema: schemas/workspace.merge.failed.json}
  - type: workspace.undo.started
    persistence: durable
    schema: schemas/workspace.undo.started.json
    intent: {key: workspace_id, closed_by: [workspace.undo.completed, workspace.undo.failed]}
  - {type: workspace.undo.completed, persistence: durable, schema: schemas/workspace.undo.completed.json}
  - {type: workspace.undo.failed, persistence: durable, schema: schemas/workspace.undo.failed.json}
  - type: workspace.cleanup.started
    persistence: durable
    schema: schemas/workspace.cleanup.started.json
    intent: {key: workspace_id, closed_by: [workspace.cleaned, workspace.cleanup.failed]}
  - {type: workspace.cleaned, persistence: durable, schema: schemas/workspace.cleaned.json}
  - {type: workspace.cleanup.failed, persistence: durable, schema: schemas/workspace.cleanup.failed.json}
  - {type: workspace.abandoned, persistence: durable, schema: schemas/workspace.abandoned.json}

tables:
  - name: workspaces
    projected_from:
      - workspace.created
      - workspace.merge.started
      - workspace.merge.completed
      - workspace.merge.conflicted
      - workspace.merge.failed
      - workspace.undo.completed
      - workspace.abandoned
      - workspace.cleaned
    columns:
      id: text
      session_id: text
      task_id: text
      agent_id: text
      path: text
      strategy: text
      status: text
      base_ref: text
      branch_name: text
      created_at: text
      merged_at: text
      metadata_json: text
    references: {task_id: tasks, agent_id: agents}
    indexes: [task_id]

tools:
  - name: workspace.create
    for_models: false
    description: Makes a workspace from the project as it is now.
    input_schema: inputs/create.json
    permissions: {execute: true, write_paths: ["*"]}
  - name: workspace.diff
    for_models: false
    description: Shows what has been done in a workspace, committed or not.
    input_schema: inputs/named.json
    permissions: {execute: true}
  - name: workspace.merge
    for_models: false
    description: Brings a workspace's changes into the project, all of them or none.
    input_schema: inputs/merge.json
    permissions: {execute: true, write_paths: ["*"]}
  - name: workspace.undo
    for_models: false
    description: Takes a workspace's merge back out of the project's files.
    input_schema: inputs/named.json
    permissions: {write_paths: ["*"]}
  - name: workspace.abandon
    for_models: false
    description: Gives a workspace up. Its files stay for three days.
    input_schema: inputs/abandon.json
  - name: workspace.gc
    for_models: false
    description: Removes the files of expired workspaces, after saving their work.
    input_schema: inputs/gc.json
    permissions: {execute: true}

command_groups:
  workspace: Make second copies of the project, and bring their work back.

commands:
  - name: workspace list
    description: List the workspaces of all sessions.
    input_schema: inputs/list.json
    example: air workspace list --all
  - name: workspace create
    description: Make a workspace from the project as it is now, with your uncommitted changes.
    input_schema: inputs/create-command.json
    example: air workspace create --strategy isolated_copy
  - name: workspace diff
    description: Show what has been done in a workspace, committed or not.
    input_schema: inputs/named.json
    arguments: [workspace_id]
    example: air workspace diff ID
  - name: workspace merge
    description: Bring a workspace's changes into your files, and verify the project.
    input_schema: inputs/merge-command.json
    arguments: [workspace_id]
    example: air workspace merge ID --no-verify
  - name: workspace undo
    description: Take a merge back out of your files, keeping later edits.
    input_schema: inputs/named.json
    arguments: [workspace_id]
    example: air workspace undo ID
  - name: workspace abandon
    description: Give a workspace up. Its files stay for three days.
    input_schema: inputs/abandon.json
    arguments: [workspace_id]
    example: air workspace abandon ID --reason "wrong approach"
  - name: workspace gc
    description: Remove the files of expired workspaces, after saving their work.
    input_schema: inputs/gc.json
    arguments: [workspace_id]
    example: air workspace gc
