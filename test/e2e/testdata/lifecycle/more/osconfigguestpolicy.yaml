object:
  apiVersion: osconfig.cnrm.cloud.google.com/v1beta1
  kind: OSConfigGuestPolicy
  metadata: {name: tools}
  spec:
    description: First
    assignment: {instanceNamePrefixes: [shop-]}
    packages: [{name: curl, desiredState: INSTALLED}]
cloud: osconfig.googleapis.com/v1beta/projects/${PROJECT}/guestPolicies/tools
created: {assignment: {instanceNamePrefixes: [shop-]}}
edit:
  patch: {spec: {description: Second}}
  want: {description: Second}
drift:
  method: PATCH
  body: {description: Tampered}
