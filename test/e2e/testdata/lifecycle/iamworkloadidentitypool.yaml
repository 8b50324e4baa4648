object:
  apiVersion: iam.cnrm.cloud.google.com/v1beta1
  kind: IAMWorkloadIdentityPool
  metadata: {name: builds}
  spec:
    location: global
    displayName: First
cloud: iam.googleapis.com/v1/projects/${PROJECT}/locations/global/workloadIdentityPools/builds
created: {displayName: First}
status: {state: ACTIVE}
edit:
  patch: {spec: {displayName: Second}}
  want: {displayName: Second}
drift:
  method: PATCH
  body: {displayName: Tampered}
remains: {state: DELETED}
