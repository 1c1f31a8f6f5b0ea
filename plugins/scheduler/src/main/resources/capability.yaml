id: scheduler
version: 0.1.0
spi: "1.0"
description: Runs several tasks at once, and merges their work.
entry: air.scheduler.SchedulerPlugin
depends_on: {engine: ">=0.1.0", agent: ">=0.1.0"}

contributes:
  chains: [chains/delegator.yaml, chains/verification.yaml, chains/miner.yaml, chains/curator.yaml]

extensions:
  air.agent.api.TaskRunner: [scheduler]
  air.engine.api.StepTool: [task.dispatch]

config_schema:
  type: object
  additionalProperties: false
  properties:
    jobs: {type: integer, minimum: 1, maximum: 64, default: 2, description: How many tasks run at once.}
    compile_jobs: {type: integer, minimum: 1, maximum: 4096, description: The compile jobs of all workers together; by default the processors.}
    heartbeat_interval_ms: {type: integer, minimum: 10, maximum: 5000, default: 1000, description: How often a worker shows that it lives.}
    heartbeat_timeout_ms: {type: integer, minimum: 100, maximum: 86400000, default: 30000, description: The silence after which it is killed.}
    mining: {type: boolean, default: true, description: Whether sessions leave tasks for air task mine.}
    mining_interval: {type: integer, minimum: 1, maximum: 1000000, default: 10, description: The tool calls of models that make one such task.}

events:
  - {type: scheduler.run.started, persistence: durable, schema: schemas/scheduler.run.started.json}
  - {type: scheduler.task.parked, persistence: durable, sync: true, schema: schemas/scheduler.task.parked.json}
  - {type: scheduler.task.delivered, persistence: durable, sync: true, schema: schemas/scheduler.task.delivered.json}
  - {type: scheduler.task.merged, persistence: durable, sync: true, schema: schemas/scheduler.task.merged.json}
  - {type: scheduler.task.held, persistence: durable, schema: schemas/scheduler.task.held.json}
  - {type: scheduler.task.released, persistence: durable, schema: schemas/scheduler.task.released.json}
  - {type: scheduler.decision.applied, persistence: durable, schema: schemas/scheduler.decision.applied.json}

subscriptions:
  - name: mining
    events:
      - {type: debug.record.created}
      - {type: session.archived}
      - {type: engine.tool_call, where: {task_handler: execute_tool_calls}, at_least: mining_interval}
      - {type: memory.candidate.created, where: {memory_type: skill_update}}
      - {type: memory.promoted}
      - {type: scheduler.run.started}

tools:
  - name: task.create
    description: Adds tasks, all or none. Workers run them when you end your turn.
    input_schema: schemas/create.json
  - name: task.block
    description: Gives up your task until the user has answered. Only for what you cannot settle yourself.
    input_schema:
      type: object
      additionalProperties: false
      required: [reason]
      properties:
        reason: {type: string, pattern: '\S', maxLength: 4000}
        blocker_kind: {enum: [user_decision, architecture_decision, environment, permission, dependency, external], default: user_decision}
  - name: requirement.change
    description: Records that the user changed what they want. A cancellation cancels the affected tasks.
    input_schema:
      type: object
      additionalProperties: false
      required: [summary, change_type]
      properties:
        summary: {type: string}
        change_type: {enum: [clarification, scope_change, architecture_change, constraint_change, cancellation]}
        affected_task_ids: {type: array, items: {type: string}}
  - name: architecture.plan
    description: Records a plan and its decisions (adr_refs). Superseding invalidates the tasks that rest on them.
    input_schema:
      type: object
      additionalProperties: false
      required: [plan_ref, update_kind, summary]
      properties:
        plan_ref: {type: string}
        update_kind: {enum: [created, revised, superseded]}
        summary: {type: string}
        adr_refs: {type: array, items: {type: string}}
        affected_task_ids: {type: array, items: {type: string}}
  - name: architecture.impact
    description: Records how far a changed requirement reaches. Any decision but silent_continue holds the affected tasks, by default all that are unfinished.
    input_schema:
      type: object
      additionalProperties: false
      required: [impact_level, decision, summary]
      properties:
        requirement_change_id: {type: string, minLength: 1}
        impact_level: {enum: [implementation, interface, architecture, product]}
        decision: {enum: [silent_continue, requires_user_confirmation, requires_replan, reject_or_escalate]}
        summary: {type: string}
        affected_task_ids: {type: array, items: {type: string}}

command_groups:
  task: Run several tasks at once, and merge their work.

commands:
  - name: task add
    description: Add the tasks of a file to the session, all or none.
    arguments: [file]
    paths: [file]
    example: air task add tasks.yaml
    input_schema:
      type: object
      required: [file]
      properties:
        file: {type: string, description: A task file of YAML or JSON.}
  - name: task run
    description: Run the tasks that can be run, and merge their work.
    example: air task run --jobs 4 --model anthropic/NAME
    input_schema: schemas/run.json
  - name: task list
    description: List the session's tasks.
    example: air task list
    input_schema:
      type: object
      properties:
        all: {type: boolean, description: Also Air's own tasks of compaction and mining.}
  - {name: task show, description: "Show a task with its attempts and its result.", arguments: [id], example: air task show greet, input_schema: schemas/named.json}
  - {name: task cancel, description: "End a task for good, and stop its worker.", arguments: [id], example: air task cancel greet, input_schema: schemas/named.json}
  - name: task retry
    description: Let a failed, blocked or invalidated task go on.
    arguments: [id]
    example: air task retry greet --note "Keep the old name as an alias"
    input_schema:
      type: object
      required: [id]
      properties:
        id: {type: string, description: The task.}
        note: {type: string, title: text, description: What its next worker is told besides.}
  - {name: task complete, description: "Verify the project, and complete a task that you have merged or done yourself.", arguments: [id], example: air task complete greet, input_schema: schemas/named.json}
  - {name: task remove, description: Withdraw a task that is still pending., arguments: [id], example: air task remove greet, input_schema: schemas/named.json}
  - name: task mine
    description: Look through past sessions for what is worth remembering.
    example: air task mine --model anthropic/NAME
    input_schema: schemas/run.json
  - name: task resume
    description: Go on with the tasks after a verdict, with the options of their last run.
    hidden: true
    arguments: [request]
    example: air task resume req_1l5ke0b3q00mkpd4fsc
    input_schema:
      type: object
      required: [request]
      properties:
        request: {type: string, description: The worker's run.}
        events: {type: boolean, description: "Print the events of a delegating run, one a line."}
  - name: task work
    description: Be a worker of the scheduler, which writes the assignment to standard input.
    hidden: true
    example: air task work --json < assignment.json
