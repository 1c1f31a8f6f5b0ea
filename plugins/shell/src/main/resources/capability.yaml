id: shell
version: 0.1.0
spi: "1.0"
description: Runs shell commands.
entry: air.shell.ShellPlugin

tools:
  - name: shell.run
    description: >-
      Runs a line in a new bash, with no input and no terminal, and returns when the shell exits. Nothing carries over to
      the next call, neither the folder nor variables. Long output comes back as the lines that look like errors, its
      start and its end, with the whole as an artifact. Redirect the output of a background process to a file.
    input_schema:
      type: object
      additionalProperties: false
      required: [command]
      properties:
        command: {type: string, minLength: 1, description: The shell line.}
        cwd: {type: string, default: ., description: "The folder to run in, relative to the project."}
        timeout_ms:
          type: integer
          minimum: 1
          maximum: 2147483647
          default: 600000
          description: The time after which the command and all its processes are stopped.
    output_schema:
      type: object
      required: [exit_code, stdout, stderr, truncated, stdout_artifact_id]
      properties:
        exit_code: {type: integer}
        stdout: {type: string}
        stderr: {type: string}
        truncated: {type: boolean, description: Whether either stream is a digest.}
        stdout_artifact_id: {type: string}
        stderr_artifact_id: {type: string, description: Absent if that stream was empty.}
    permissions: {execute: true}
