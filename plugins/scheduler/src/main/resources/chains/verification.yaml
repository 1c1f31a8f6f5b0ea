# Follows a task's own chain, and checks the project after a merge.
# Input: as the executor's, and if_needed (verify only if the run has changed something).
id: verification
description: The completion gate alone, with no model to mend a failure.
steps:
  - id: gate
    handler: tools
    tool: agent.gate
    input:
      verify: "{{input.verify}}"
      options: "{{input.options}}"
      required: "{{input.required}}"
      fallback_allowed: "{{input.fallback_allowed}}"
      if_needed: "{{input.if_needed}}"
      max_rounds: 0
