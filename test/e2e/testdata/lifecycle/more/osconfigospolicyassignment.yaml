object:
  apiVersion: osconfig.cnrm.cloud.google.com/v1beta1
  kind: OSConfigOSPolicyAssignment
  metadata: {name: tools}
  spec:
    location: us-central1-a
    description: First
    instanceFilter: {all: true}
    rollout: {disruptionBudget: {percent: 10}, minWaitDuration: 60s}
    osPolicies:
      - id: tools
        mode: ENFORCEMENT
        resourceGroups: [{resources: [{id: curl, pkg: {desiredState: INSTALLED, apt: {name: curl}}}]}]
cloud: osconfig.googleapis.com/v1/projects/${PROJECT}/locations/us-central1-a/osPolicyAssignments/tools
created: {instanceFilter: {all: true}}
edit:
  patch: {spec: {description: Second}}
  want: {description: Second}
drift:
  method: PATCH
  body: {description: Tampered}
