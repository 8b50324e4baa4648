format: 1
resources:
  instances:
    created: {state: READY}
  backups:
    required: [sourceInstance, sourceFileShare]
    created: {state: READY}
