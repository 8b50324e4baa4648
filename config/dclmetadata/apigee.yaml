apiVersion: pontoon.dev/v1alpha1
kind: DCLMetadata
metadata:
  name: apigee
spec:
  dclVersion: ga
  resources:
    - kind: ApigeeEnvironment
      type: apigee/Environment
      status:
        observedState: {shape: {}}
    - kind: ApigeeOrganization
      type: apigee/Organization
      status:
        observedState: {shape: {}}
