format: 1
resources:
  keys:
    id: 6L${38 | hex}
    name: ${path | numbered}
    required: [displayName]
