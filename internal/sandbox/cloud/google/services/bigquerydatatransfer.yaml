format: 1
resources:
  transferConfigs:
    id: ${uuid}
    name: ${path | numbered}
    required: [dataSourceId, displayName]
