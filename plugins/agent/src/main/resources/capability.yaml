id: agent
version: 0.1.0
spi: "1.0"
description: A coding agent.
entry: air.agent.AgentPlugin
namespaces: [] # The events agent.* are core's.
depends_on: {engine: ">=0.1.0"}

contributes:
  chains: [chains/agent.yaml, chains/executor.yaml, chains/reviewer.yaml, chains/debugger.yaml, chains/compactor.yaml]

extensions:
  air.agent.api.Agent: [agent]
  air.engine.api.ContextSource: [agent.environment, agent.plugins, agent.project]
  air.engine.api.Compactor: [agent.compactor]
  air.engine.api.StepTool: [agent.gate]

config_schema:
  type: object
  additionalProperties: false
  properties:
    verify:
      type: array
      items: {type: string, pattern: '\S'}
      needs_trust: true
      description: Shell lines that check a change, in place of the project's verifiers.
    max_rounds:
      type: integer
      minimum: 0
      maximum: 100
      default: 3
      description: How often a failed verification goes back to the model.
    fallback_allowed:
      type: boolean
      default: true
      description: Whether air run may complete with a change that no test can check.

tools:
  - name: mission.plan
    description: Shows the user your plan for work of several steps. Give the whole list each time.
    input_schema:
      type: object
      additionalProperties: false
      required: [entries]
      properties:
        entries:
          type: array
          maxItems: 100
          items:
            type: object
            additionalProperties: false
            required: [content, status]
            properties:
              content: {type: string, minLength: 1}
              status: {enum: [pending, in_progress, completed]}
              priority: {enum: [high, medium, low]}
    output_schema:
      type: object
      required: [completed, total]
      properties:
        completed: {type: integer}
        total: {type: integer}

commands:
  - name: run
    description: Have the agent do some work in the project, and verify what it changed.
    arguments: [prompt]
    paths: [image]
    example: air run "Fix the failing test" --model anthropic/NAME
    input_schema:
      type: object
      additionalProperties: false
      required: [prompt]
      properties:
        prompt: {type: string, description: What to do.}
        model: {type: string, description: The model as PROVIDER/NAME.}
        verify: {type: string, title: cmd, description: A shell line that must succeed for the run to complete.}
        continue: {type: boolean, description: Go on with the conversation of the current session.}
        delegate: {type: boolean, description: Have the model plan tasks for workers to carry out.}
        events: {type: boolean, description: "Print the engine's events, one a line."}
        image: {type: array, title: file, comma_list: false, items: {type: string}, description: An image to show the model; may be repeated.}
        fallback_allowed: {type: boolean, description: Complete even if no test can check the change; on by default.}
