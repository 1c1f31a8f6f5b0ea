id: acp
version: 0.1.0
spi: "1.0"
description: The agent in an editor, over the Agent Client Protocol.
entry: air.acp.AcpPlugin
depends_on: {agent: ">=0.1.0", engine: ">=0.1.0"}

events:
  - type: acp.mode.chosen
    persistence: durable
    schema:
      description: The user chose a mode in an editor. Loading the session restores it.
      type: object
      additionalProperties: false
      required: [mode]
      properties:
        mode: {type: string}

commands:
  - name: acp
    description: Serve an editor on standard input and output, with the Agent Client Protocol.
    example: air acp --model anthropic/NAME
    input_schema:
      type: object
      additionalProperties: false
      properties:
        model: {type: string, description: The model as PROVIDER/NAME.}
