id: files
version: 0.1.0
spi: "1.0"
description: Reads, searches, edits and restores files.
entry: air.files.FilesPlugin
namespaces: [fs]

events:
  - {type: fs.observed, persistence: durable, schema: schemas/fs.observed.json}
  - type: fs.change.started
    persistence: durable
    schema: schemas/fs.change.started.json
    intent: {key: change_id, closed_by: [fs.change.completed, fs.change.failed]}
  - {type: fs.change.completed, persistence: durable, schema: schemas/fs.change.completed.json}
  - {type: fs.change.failed, persistence: durable, schema: schemas/fs.change.failed.json}

tables:
  - name: fs_observations
    projected_from: [fs.observed]
    columns: {id: text, path: text, sha256: text, observed_at: text, task_id: text}

tools:
  - name: fs.read
    description: >-
      Reads a text file, a page at a time, without line numbers. If the result has next_offset, give that as offset for
      the rest. Reading any page lets you change the file for as long as nobody else does. A binary file is only named.
    input_schema: tools/read.json
    output_schema: tools/read.output.json
    permissions: {read_paths: [path]}
  - name: fs.edit
    description: >-
      Replaces exact text in a file that you have read with fs.read or written yourself. old_string must match
      exactly, with its tabs and spaces, and only once unless replace_all is set. In a file whose lines all end in CRLF,
      write LF. If it fails, the file is unchanged.
    input_schema: tools/edit.json
    output_schema: tools/change.output.json
    permissions: {read_paths: [path], write_paths: [path]}
  - name: fs.write
    description: >-
      Creates a file, with any folders that it needs, or replaces all of one that you have read with fs.read or written
      yourself. An existing file keeps its mode, its byte order mark and its CRLF line ends. For a part, use fs.edit.
    input_schema: tools/write.json
    output_schema: tools/change.output.json
    permissions: {read_paths: [path], write_paths: [path]}
  - name: fs.patch
    description: >-
      Applies a unified diff, as git diff writes it, to all its files or to none. It can create (--- /dev/null), delete
      (+++ /dev/null) and, with git's headers, rename files and change modes. Read each existing file with fs.read
      first. Context and removed lines must match exactly and the counts in each @@ line must be right; its line
      numbers may be off.
    input_schema: tools/patch.json
    output_schema: tools/change.output.json
    permissions: {write_paths: ["*"]}
  - name: fs.list
    description: Lists a folder by name, with each entry's type and size. What git ignores is only counted, under skipped.
    input_schema: tools/list.json
    output_schema: tools/list.output.json
    permissions: {read_paths: [path]}
  - name: fs.glob
    description: Finds files by a pattern for their names. What git ignores is only counted, under skipped.
    input_schema: tools/glob.json
    output_schema: tools/glob.output.json
    permissions: {read_paths: [path]}
  - name: fs.grep
    description: >-
      Finds the lines that match a regular expression, in one file or under a folder. Binary files and what git ignores
      are only counted, under skipped. This does not count as reading a file.
    input_schema: tools/grep.json
    output_schema: tools/grep.output.json
    permissions: {read_paths: [path]}
  - name: fs.restore
    for_models: false
    description: >-
      Undoes changes that the fs tools made: a file's last one, all since a time, or all of a session. Call it with
      dry_run, and then again with the as_of that this gives. A file that someone else has changed since is kept and
      reported as a conflict.
    input_schema: tools/restore.json
    output_schema: tools/restore.output.json
    permissions: {write_paths: ["*"]}

command_groups:
  restore: Undo what Air's file tools have changed.

commands:
  - name: restore file
    description: Undo the last change that Air's file tools made to a file.
    input_schema: commands/restore-file.json
    arguments: [path]
    paths: [path]
    example: air restore file src/main.cpp
  - name: restore time
    description: Undo all that Air's file tools changed since a time.
    input_schema: commands/restore-time.json
    arguments: [timestamp]
    example: air restore time 15m --dry-run
  - name: restore session
    description: Undo all that Air's file tools changed in a session.
    input_schema: commands/restore-session.json
    arguments: [id]
    example: air restore session ID --dry-run
