id: memory
version: 0.1.0
spi: "1.0"
description: Keeps the project's rules, skills and lessons, and how its faults were fixed.
entry: air.memory.MemoryPlugin
namespaces: [memory, debug]

events:
  - {type: memory.candidate.created, persistence: durable, schema: schemas/memory.candidate.created.json}
  - type: memory.promotion.requested
    persistence: durable
    schema: schemas/memory.promotion.requested.json
    intent: {key: candidate_id, closed_by: [memory.promoted, memory.promotion.failed]}
  - {type: memory.promoted, persistence: durable, schema: schemas/memory.promoted.json}
  - {type: memory.promotion.failed, persistence: durable, schema: schemas/memory.promotion.failed.json}
  - type: memory.archival.requested
    persistence: durable
    schema: schemas/memory.archival.requested.json
    intent: {key: memory_ref, closed_by: [memory.archived, memory.archival.failed]}
  - {type: memory.archived, persistence: durable, schema: schemas/memory.archived.json}
  - {type: memory.archival.failed, persistence: durable, schema: schemas/memory.archival.failed.json}
  - type: debug.record.requested
    persistence: durable
    schema: schemas/debug.record.requested.json
    intent: {key: debug_record_id, closed_by: [debug.record.created, debug.record.failed]}
  - {type: debug.record.created, persistence: durable, schema: schemas/debug.record.created.json}
  - {type: debug.record.failed, persistence: durable, schema: schemas/debug.record.failed.json}

subscriptions:
  - name: passes
    events:
      - {type: engine.step_completed, where: {transition: passed}}
      # The gate's verdict on a project without tests, whose build may well have been mended.
      - {type: engine.step_completed, where: {transition: skipped}}

extensions:
  air.spi.verification.Advisor: [memory.fixes]

contributes:
  context: {tool: memory.context, when_exists: [.air/shared/rules, .air/shared/skills, $AIR_HOME/skills]}

# Trigrams find any part of an identifier, and keep the punctuation of operator< and std::vector.
databases:
  - name: learned-memory
    formats:
      - |
        CREATE TABLE memories (
          id TEXT PRIMARY KEY, memory_type TEXT NOT NULL, status TEXT NOT NULL, summary TEXT NOT NULL, content TEXT NOT NULL,
          evidence_refs_json TEXT NOT NULL, session_id TEXT NOT NULL, created_at TEXT NOT NULL,
          change_json TEXT, archive_reason TEXT);
        CREATE VIRTUAL TABLE memory_texts USING fts5(id UNINDEXED, text, tokenize = 'trigram');
        CREATE TRIGGER memory_added AFTER INSERT ON memories BEGIN
          INSERT INTO memory_texts VALUES (new.id, new.summary || char(10) || new.content);
        END
  - name: debug-records
    formats:
      - |
        CREATE TABLE debug_records (
          debug_record_id TEXT PRIMARY KEY, summary TEXT NOT NULL, faults_json TEXT NOT NULL, diff TEXT NOT NULL,
          evidence_refs_json TEXT NOT NULL, verification_refs_json TEXT NOT NULL, failure_session_id TEXT NOT NULL,
          session_id TEXT NOT NULL, task_id TEXT, created_at TEXT NOT NULL, archive_reason TEXT);
        CREATE TABLE signatures (
          signature TEXT, debug_record_id TEXT, PRIMARY KEY (signature, debug_record_id)) WITHOUT ROWID;
        CREATE VIRTUAL TABLE record_texts USING fts5(debug_record_id UNINDEXED, text, tokenize = 'trigram');
        CREATE TRIGGER record_added AFTER INSERT ON debug_records BEGIN
          INSERT INTO signatures SELECT DISTINCT value ->> 'signature', new.debug_record_id FROM json_each(new.faults_json);
          INSERT INTO record_texts
            SELECT new.debug_record_id, group_concat(value ->> 'description', char(10)) || char(10) || new.diff
            FROM json_each(new.faults_json);
        END

tools:
  - name: memory.propose
    description: Proposes a lasting lesson about this project, for the user to accept. Not for progress notes.
    input_schema:
      type: object
      additionalProperties: false
      required: [memory_type, summary]
      properties:
        memory_type: {enum: [project_rule, toolchain_rule, skill_update, debug_experience]}
        summary: {type: string, pattern: '\S', maxLength: 1000}
        content: {type: string, maxLength: 65536, description: "Details; for a skill, its whole SKILL.md."}
        evidence_refs: {type: array, maxItems: 20, items: {type: string}, description: Ids of checks (evi_) or debug records (dbg_).}
    output_schema: {type: object, required: [candidate_id], properties: {candidate_id: {type: string}}}
  - name: memory.search
    description: Finds the rules, skills, lessons and earlier fixes that contain all the words.
    input_schema:
      type: object
      additionalProperties: false
      required: [query]
      properties:
        query: {type: string, pattern: '\S', maxLength: 1000}
        limit: {type: integer, minimum: 1, maximum: 1000, default: 8}
    output_schema: {type: object, required: [results, text], properties: {results: {type: array}, text: {type: string}}}
    shows: text
  - name: skill.load
    description: Gives the instructions and the files of a listed skill.
    input_schema:
      type: object
      additionalProperties: false
      required: [name]
      properties:
        name: {type: string}
    output_schema:
      type: object
      required: [name, description, folder, body, files, text]
      properties:
        name: {type: string}
        description: {type: string}
        folder: {type: string}
        body: {type: string}
        files: {type: array, items: {type: string}}
        text: {type: string}
    shows: text
  - name: memory.context
    for_models: false
    description: Gives the rules and the list of skills, as a model gets them.
    output_schema: {type: object, required: [text], properties: {text: {type: string}}}
    shows: text
  - name: memory.promote
    for_models: false
    description: Makes a candidate a rule, a skill or a lesson, if it meets the requirement of its type.
    input_schema:
      type: object
      additionalProperties: false
      required: [id]
      properties:
        id: {type: string}
        confirmed: {type: boolean, default: false, description: "The user wants this one, which stands in for a rule's evidence."}
    output_schema: tools/change.output.json
    permissions: {write_paths: ["*"]}
    shows: text
  - name: memory.archive
    for_models: false
    description: Retires a candidate, a memory or a debug record, and undoes what its promotion wrote.
    input_schema: tools/archive.json
    output_schema: tools/change.output.json
    permissions: {write_paths: ["*"]}
    shows: text
  - name: memory.curate
    for_models: false
    description: Archives candidates and lessons that repeat another. It changes no rule and no skill.
    output_schema:
      type: object
      required: [archived, text]
      properties:
        archived: {type: array, items: {type: string}}
        text: {type: string}
    shows: text

command_groups:
  memory: Keep the project's rules and lessons, and how its faults were fixed.
  skill: List and show the skills of the project and of your home.

commands:
  - name: memory list
    description: List the candidates, rules, lessons and debug records.
    input_schema:
      type: object
      additionalProperties: false
      properties:
        all: {type: boolean, description: Also list what is archived.}
    example: air memory list --all
  - name: memory show
    description: Show one of them whole, with its evidence.
    input_schema: tools/named.json
    arguments: [id]
    example: air memory show ID
  - name: memory search
    description: Find the rules, skills, lessons and earlier fixes that contain all the words.
    tool: memory.search
    arguments: [query]
    example: air memory search "undefined reference std::thread"
  - name: memory add
    description: Add a rule, a skill or a lesson of your own.
    input_schema:
      type: object
      additionalProperties: false
      required: [summary]
      properties:
        summary: {type: string, description: What to remember.}
        type:
          enum: [project_rule, toolchain_rule, skill_update, debug_experience]
          default: project_rule
          description: project_rule (the default), toolchain_rule, skill_update or debug_experience.
        content: {type: string, title: text, description: "Details; for a skill, its whole SKILL.md."}
        evidence: {type: array, title: id, items: {type: string}, description: The checks or debug records that back it.}
        promote: {type: boolean, default: true, description: With --no-promote it stays a candidate.}
    arguments: [summary]
    example: air memory add "Return errors as std::expected; never throw."
  - name: memory promote
    description: Make a candidate a rule, a skill or a lesson.
    input_schema: tools/named.json
    arguments: [id]
    example: air memory promote ID
  - name: memory archive
    description: Retire a candidate, a memory or a debug record, and undo what its promotion wrote.
    input_schema: tools/archive.json
    arguments: [id]
    example: air memory archive ID --reason "we use exceptions now"
  - name: memory curate
    description: Archive the memories that repeat others.
    tool: memory.curate
    example: air memory curate
  - name: skill list
    description: List the skills of the project and of your home, and what is wrong with any.
    input_schema: {type: object, additionalProperties: false}
    example: air skill list
  - name: skill show
    description: Show a skill as a model gets it.
    tool: skill.load
    arguments: [name]
    example: air skill show release-notes
