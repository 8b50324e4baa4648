apiVersion: pontoon.dev/v1alpha1
kind: DCLMetadata
metadata:
  name: gkehub
spec:
  dclVersion: beta
  resources:
    - kind: GKEHubFeature
      type: gkehub/Feature
    - kind: GKEHubMembership
      type: gkehub/Membership
