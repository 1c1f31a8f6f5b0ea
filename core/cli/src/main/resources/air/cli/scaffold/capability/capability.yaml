# yaml-language-server: $schema=./capability.schema.json
id: "@id@"
version: 0.1.0
spi: "1.0"
description: Greets people.

# What the scripts run. Air asks before a tool runs, unless each program here is read_only or toolchain.
programs:
  - {name: cat, risk: read_only}

events:
  - type: @id@.greeted
    version: 1
    persistence: durable
    schema:
      type: object
      additionalProperties: false
      required: [name]
      properties:
        name: {type: string}

tools:
  - name: @id@.hello
    description: Greets someone.
    input_schema:
      type: object
      additionalProperties: false
      required: [name]
      properties:
        name: {type: string, description: Whom to greet.}
    command: [sh, "{{capability_dir}}/hello.sh", "{{name}}"]

commands:
  - name: @id@ hello
    tool: @id@.hello
    arguments: [name]
    example: air @id@ hello world
