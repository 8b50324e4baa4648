apiVersion: pontoon.dev/v1alpha1
kind: DCLMetadata
metadata:
  name: iam
spec:
  dclVersion: ga
  resources:
    - kind: IAMWorkforcePool
      type: iam/WorkforcePool
    - kind: IAMWorkforcePoolProvider
      type: iam/WorkforcePoolProvider
    - kind: IAMWorkloadIdentityPool
      type: iam/WorkloadIdentityPool
    - kind: IAMWorkloadIdentityPoolProvider
      type: iam/WorkloadIdentityPoolProvider
