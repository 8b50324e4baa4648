format: 1
resources:
  instances:
    created: {state: ACTIVE}
