format: 1
resources:
  notificationChannels:
    id: ${19 | digits}
    required: [type]
    immutable: [type]
    alwaysShown: [enabled]
    defaults:
      enabled: true
    created:
      creationRecord.mutateTime: ${now}
    computed:
      # Credentials among the labels come back masked.
      labels?:
        auth_token: ${value | replace '.' '*'}
        password: ${value | replace '.' '*'}
        service_key: ${value | replace '.' '*'}
  alertPolicies:
    id: ${19 | digits}
    alwaysShown: [enabled]
    defaults:
      enabled: true
      conditions[].name: ${path}/conditions/${19 | digits}
    created:
      creationRecord: {mutateTime: "${now}", mutatedBy: "${caller}"}
