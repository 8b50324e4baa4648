- kind: OrgPolicyCustomConstraint
  metadata: {name: custom.upgrades}
  spec:
    organizationRef: {external: organizations/123456789012}
    actionType: DENY
    condition: resource.management.autoUpgrade == false
    methodTypes: [CREATE]
    resourceTypes: [container.googleapis.com/NodePool]
- {kind: OrgPolicyPolicy, metadata: {name: custom.upgrades}, spec: {spec: {rules: [{enforce: false}]}}}
- kind: OrgPolicyPolicy
  metadata: {name: custom.upgrades}
  spec: {spec: {rules: [{enforce: true, parameters: {allowedDomains: [example.com]}}]}}
  changes: [spec.spec.rules]
