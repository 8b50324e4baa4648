format: 1
resources:
  tenants:
    id: ${self.displayName | or 'tenant' | lower}-${5 | hex}
    name: ${path | numbered}
