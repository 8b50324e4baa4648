format: 1
resources:
  accessPolicies:
    id: ${12 | digits}
    required: [parent, title]
  servicePerimeters:
    required: [title]
