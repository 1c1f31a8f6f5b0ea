id: doctor
version: 0.1.0
spi: "1.0"
description: Finds what would keep Air or a plugin from working, and mends what it can.
entry: air.doctor.DoctorPlugin
hooks: [first_start]

commands:
  - name: doctor
    description: Check Air, the programs that it needs, its plugins, the configuration and the current session.
    input_schema:
      type: object
      additionalProperties: false
      properties:
        fix: {type: boolean, description: "Run the fixes that there are, as far as permissions allow, and check again."}
    example: air doctor --fix

events:
  - {type: doctor.run.started, persistence: durable, schema: schemas/doctor.run.started.json}
  - {type: doctor.issue.found, persistence: durable, schema: schemas/doctor.issue.found.json}
  - {type: doctor.fix.started, persistence: durable, schema: schemas/doctor.fix.started.json}
  - {type: doctor.fix.completed, persistence: durable, schema: schemas/doctor.fix.completed.json}
  - {type: doctor.fix.failed, persistence: durable, schema: schemas/doctor.fix.failed.json}
  - {type: doctor.run.completed, persistence: durable, schema: schemas/doctor.run.completed.json}
