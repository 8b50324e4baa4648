apiVersion: pontoon.dev/v1alpha1
kind: DCLMetadata
metadata:
  name: binaryauthorization
spec:
  dclVersion: ga
  resources:
    - kind: BinaryAuthorizationAttestor
      type: binaryauthorization/Attestor
      iam: {url: "https://binaryauthorization.googleapis.com/v1/{projects/*/attestors/*}", conditions: true}
    - kind: BinaryAuthorizationPolicy
      type: binaryauthorization/Policy
