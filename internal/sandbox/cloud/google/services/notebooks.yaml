format: 1
resources:
  instances:
    required: [machineType]
    created: {state: ACTIVE}
