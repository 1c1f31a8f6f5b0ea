id: scan
version: 0.1.0
spi: "1.0"
description: Lists the whole tree of a project.
entry: air.scan.ScanPlugin

tools:
  - name: project.scan
    for_models: false
    description: >-
      Lists every entry of the project, at any depth, into an artifact with one JSON object a line, and counts them.
      It opens no file and follows no link.
    input_schema:
      type: object
      additionalProperties: false
      properties:
        path: {type: string, default: ., description: The folder to scan.}
    output_schema:
      type: object
      required: [files, directories, symlinks, special, errors, warnings, bytes, problems, artifact_id]
      properties:
        files: {type: integer}
        directories: {type: integer}
        symlinks: {type: integer}
        special: {type: integer, description: "Named pipes, sockets and devices."}
        errors: {type: integer, description: Entries that could not be read.}
        warnings: {type: integer, description: Cycles and mount points.}
        bytes: {type: integer, description: The sum of the files' sizes.}
        problems:
          description: The first 20 errors and warnings.
          type: array
          items:
            type: object
            required: [severity, path, message]
            properties:
              severity: {enum: [error, warning]}
              path: {type: string}
              message: {type: string}
        artifact_id: {type: string}
    permissions: {read_paths: [path]}

commands:
  - name: scan
    description: List every entry of the project into an artifact.
    input_schema:
      type: object
      additionalProperties: false
      properties:
        path: {type: string, title: FOLDER, description: The folder to scan in place of the whole project.}
    arguments: [path]
    paths: [path]
    example: air scan
