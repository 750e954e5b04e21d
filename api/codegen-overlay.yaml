overlay: 1.0.0
info: {title: The contract as this package sees it, version: "1"}
actions:
  - {target: "$.paths.*", remove: true}
  - {target: "$.components.parameters", remove: true}
  - {target: "$.components.requestBodies", remove: true}
  - {target: "$.components.responses", remove: true}
  - {target: "$.components.securitySchemes", remove: true}
  - {target: "$.security", remove: true}
  # Types that only this package has. In the contract they would break the clients that others generate.
  - {target: "$.components.schemas['Job','TestSet'].properties['time_limit','stall_limit']", update: {x-go-type: Duration}}
  - {target: "$.components.schemas.Limits.properties.*", update: {x-go-type: Duration}}
  # OpenAPI 3.0 cannot add null to a named enum, so the contract spells these two out.
  - {target: "$.components.schemas.Job.properties.reason", update: {x-go-type: Reason}}
  - {target: "$.components.schemas.Game.properties.winner", update: {x-go-type: Side}}
  # A solution with no number is matched by its name.
  - {target: "$.components.schemas.Solution.properties.number", update: {x-omitempty: true}}
  - {target: "$.components.schemas.Solution.properties['found_by','set_by','set_at']", update: {x-omitempty: true}}
  # A partial import lists its faults even if there are none.
  - {target: "$.components.schemas.ImportResult.properties.faults", update: {x-omitempty: false, x-omitzero: true}}
