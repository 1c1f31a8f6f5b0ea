id: todo
version: 1.0.0
spi: "1.0"
description: Finds TODO comments.
entry: com.example.todo.TodoPlugin

events:
  - type: todo.found
    version: 1
    persistence: durable
    schema:
      type: object
      additionalProperties: false
      required: [file, line, text]
      properties:
        file: {type: string}
        line: {type: integer, minimum: 1}
        text: {type: string}

tables:
  - name: todo_items
    projected_from: [todo.found]
    columns: {id: text, file: text, line: integer, text: text}

tools:
  - name: todo.scan
    description: Records the TODO comments of a file.
    input_schema:
      type: object
      additionalProperties: false
      required: [path]
      properties:
        path: {type: string, description: The file to read.}
    permissions: {read_paths: [path]}

commands:
  - name: todo scan
    tool: todo.scan
    arguments: [path]
    example: air todo scan src/main.cpp
  - name: todo list
    description: Lists the TODO comments recorded in this session.
    example: air todo list
