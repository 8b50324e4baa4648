apiVersion: pontoon.dev/v1alpha1
kind: DCLMetadata
metadata:
  name: cloudfunctions
spec:
  dclVersion: ga
  resources:
    - kind: CloudFunctionsFunction
      type: cloudfunctions/Function
