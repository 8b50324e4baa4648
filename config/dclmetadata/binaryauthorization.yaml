apiVersion: pontoon.dev/v1alpha1
kind: DCLMetadata
metadata:
  name: binaryauthorization
spec:
  dclVersion: ga
  resources:
    - kind: BinaryAuthorizationAttestor
      type: binaryauthorization/Attestor
    - kind: BinaryAuthorizationPolicy
      type: binaryauthorization/Policy
