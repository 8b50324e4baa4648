format: 1
resources:
  hubs: &active
    created: {state: ACTIVE, uniqueId: "${uuid}"}
  spokes: *active
