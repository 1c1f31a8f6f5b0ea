id: workspace
version: 0.1.0
spi: "1.0"
description: Keeps track of the workers' own copies of the project.
entry: air.workspace.WorkspacePlugin

events:
  - {type: workspace.created, persistence: durable, schema: schemas/workspace.created.json}
  - {type: workspace.merge.started, persistence: durable, schema: schemas/workspace.merge.started.json}
  - {type: workspace.merge.completed, persistence: durable, schema: schemas/workspace.merge.completed.json}
  - {type: workspace.merge.conflicted, persistence: durable, schema: schemas/workspace.merge.conflicted.json}
  - {type: workspace.cleaned, persistence: durable, schema: schemas/workspace.cleaned.json}

tables:
  - name: workspaces
    projected_from:
      - workspace.created
      - workspace.merge.started
      - workspace.merge.completed
      - workspace.merge.conflicted
      - workspace.cleaned
    columns:
      id: text
      session_id: text
      task_id: text
      agent_id: text
      path: text
      strategy: text
      status: text
      base_ref: text
      branch_name: text
      created_at: text
      merged_at: text
      metadata_json: text
    references: {task_id: tasks, agent_id: agents}
    indexes: [task_id]
