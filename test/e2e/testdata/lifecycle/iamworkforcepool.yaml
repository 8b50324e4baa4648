object:
  apiVersion: iam.cnrm.cloud.google.com/v1beta1
  kind: IAMWorkforcePool
  metadata: {name: staff}
  spec:
    resourceID: ${PROJECT}
    location: global
    organizationRef: {external: organizations/1234}
    displayName: First
cloud: iam.googleapis.com/v1/locations/global/workforcePools/${PROJECT}
created: {displayName: First, parent: organizations/1234}
edit:
  patch: {spec: {displayName: Second}}
  want: {displayName: Second}
drift:
  method: PATCH
  body: {displayName: Tampered}
remains: {state: DELETED}
