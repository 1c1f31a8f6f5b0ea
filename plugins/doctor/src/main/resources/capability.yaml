id: doctor
version: 0.1.0
spi: "1.0"
description: Records checks of the environment, and their fixes.

events:
  - {type: doctor.run.started, persistence: durable, schema: schemas/doctor.run.started.json}
  - {type: doctor.issue.found, persistence: durable, schema: schemas/doctor.issue.found.json}
  - {type: doctor.fix.started, persistence: durable, schema: schemas/doctor.fix.started.json}
  - {type: doctor.fix.completed, persistence: durable, schema: schemas/doctor.fix.completed.json}
  - {type: doctor.fix.failed, persistence: durable, schema: schemas/doctor.fix.failed.json}
  - {type: doctor.run.completed, persistence: durable, schema: schemas/doctor.run.completed.json}
