# yaml-language-server: $schema=./capability.schema.json
id: "@id@"
version: 0.1.0
spi: "1.0"
description: Greets people.

# What the scripts run. Air asks before a tool runs, unless it knows that each of these only reads.
# Giving one a `risk` of read_only or toolchain ends that question, but it also lets the agent's shell run
# that program, with any arguments, without asking. To allow just your tool, write a rule in permissions.yaml.
programs:
  - {name: cat}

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

# To make a tool a part of `air check`, list it under `verifiers`, with the files that call for it:
#   - {tool: @id@.hello, kind: lint, when_exists: ["**/*.h"], input: {name: world}}
# "**/*.h" matches a header at any depth, and "*.h" only one in the project's top folder.
