id: engine
version: 0.1.0
spi: "1.0"
description: Runs chains of steps, which survive a crash and can wait for an approval.
entry: air.engine.EnginePlugin
namespaces: [engine, chain]

extensions:
  air.engine.api.Engine: [engine]

config_schema:
  type: object
  additionalProperties: false
  properties:
    model: {type: string, variable: AIR_MODEL, needs_trust: true, description: The model as PROVIDER/NAME.}
    model_retries: {type: integer, minimum: 0, maximum: 100, default: 5, description: How often a passing fault is sat out.}
    retry_delay_ms: {type: integer, minimum: 0, maximum: 30000, default: 500, description: The first pause. Each is twice the last.}
    approval_window_ms:
      type: integer
      minimum: 0
      maximum: 86400000
      default: 30000
      description: How long a run waits for somebody who is there to answer, before it suspends.

events:
  - {type: engine.chain_started, persistence: durable, schema: schemas/engine.chain_started.json}
  - {type: engine.step_started, persistence: durable, schema: schemas/engine.step_started.json}
  - {type: engine.step_chunk, persistence: ephemeral, schema: schemas/engine.step_chunk.json}
  - {type: engine.step_stream_end, persistence: durable, schema: schemas/engine.step_stream_end.json}
  - {type: engine.step_completed, persistence: durable, schema: schemas/engine.step_completed.json}
  - {type: engine.step_failed, persistence: durable, schema: schemas/engine.step_failed.json}
  - {type: engine.chain_completed, persistence: durable, sync: true, schema: schemas/engine.chain_completed.json}
  - {type: engine.chain_failed, persistence: durable, sync: true, schema: schemas/engine.chain_failed.json}
  - {type: engine.chain_suspended, persistence: durable, sync: true, schema: schemas/engine.chain_suspended.json}
  - {type: engine.approval_requested, persistence: durable, schema: schemas/engine.approval_requested.json}
  - {type: engine.hitl_decision, persistence: durable, schema: schemas/engine.hitl_decision.json}
  - {type: engine.tool_call_pending, persistence: durable, schema: schemas/engine.tool_call_pending.json}
  - {type: engine.tool_call, persistence: durable, schema: schemas/engine.tool_call.json}
  - {type: engine.print, persistence: durable, schema: schemas/engine.print.json}
  - {type: engine.token_usage, persistence: durable, schema: schemas/engine.token_usage.json}
  - {type: chain.run.created, persistence: durable, schema: schemas/chain.run.created.json}
  - {type: chain.checkpoint.saved, persistence: durable, schema: schemas/chain.checkpoint.saved.json}

command_groups:
  chain: Run chains of steps, which survive a crash and can wait for an approval.

commands:
  - name: chain run
    description: Run a chain.
    arguments: [chain]
    paths: [chain]
    example: air chain run stamp.yaml --input '{"name":"Ada"}'
    input_schema:
      type: object
      required: [chain]
      properties:
        chain: {type: string, title: name_or_file, description: The chain.}
        input: {type: object, title: json, default: {}, description: What its templates know as input.}
        model: {type: string, description: The model as PROVIDER/NAME.}
        events: {type: boolean, description: "Print the engine's events, one a line."}
  - name: chain resume
    description: Go on with a run that was suspended or interrupted.
    arguments: [request]
    example: air chain resume --events
    input_schema:
      type: object
      properties:
        request: {type: string, description: The run; by default the newest that is open.}
        events: {type: boolean, description: "Print the engine's events, one a line."}
  - {name: chain list, description: List the chains that have a name., example: air chain list}
  - name: chain show
    description: Print a chain.
    arguments: [chain]
    paths: [chain]
    example: air chain show agent > .air/shared/chains/agent.yaml
    input_schema: schemas/named-chain.json
  - name: chain validate
    description: Report every mistake of a chain.
    arguments: [chain]
    paths: [chain]
    example: air chain validate stamp.yaml
    input_schema: schemas/named-chain.json
  - name: journal
    description: Print the engine's events of a run.
    arguments: [request]
    example: air journal req_1l5ke0b3q00mkpd4fsc --json
    input_schema:
      type: object
      required: [request]
      properties:
        request: {type: string, description: The run.}
        all: {type: boolean, description: "All of them, not only the newest 500."}
