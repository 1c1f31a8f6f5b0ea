id: memory
version: 0.1.0
spi: "1.0"
description: Records what was learned, and how faults were debugged.
namespaces: [memory, debug]

events:
  - {type: memory.candidate.created, persistence: durable, schema: schemas/memory.candidate.created.json}
  - {type: memory.promoted, persistence: durable, schema: schemas/memory.promoted.json}
  - {type: memory.archived, persistence: durable, schema: schemas/memory.archived.json}
  - {type: debug.record.created, persistence: durable, schema: schemas/debug.record.created.json}
