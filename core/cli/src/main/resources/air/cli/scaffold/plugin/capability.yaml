# Air lists, validates and permits by this manifest alone. The code binds a handler to each name in it.
id: "@id@"
version: 0.1.0
spi: "1.0"
description: Greets people.
entry: @package@.@class@

events:
  # Once events of a version are stored, its schema is fixed. To change it, add version 2 and keep this one.
  - type: @id@.greeted
    version: 1
    persistence: durable
    schema:
      type: object
      additionalProperties: false
      required: [name]
      properties:
        name: {type: string}

tables:
  - name: @table@
    projected_from: [@id@.greeted]
    columns: {id: text, name: text}

tools:
  # A tool that reads or writes files, runs programs or uses the network says so under `permissions`.
  - name: @id@.hello
    description: Greets someone by name.
    input_schema:
      type: object
      additionalProperties: false
      required: [name]
      properties:
        name: {type: string, minLength: 1, description: Whom to greet.}
    output_schema:
      type: object
      required: [greeting]
      properties:
        greeting: {type: string}

commands:
  - name: @id@ list
    description: Lists who was greeted in this session, and how often.
    example: air @id@ list
