needs:
  - apiVersion: iam.cnrm.cloud.google.com/v1beta1
    kind: IAMWorkloadIdentityPool
    metadata: {name: builds}
    spec:
      location: global
object:
  apiVersion: iam.cnrm.cloud.google.com/v1beta1
  kind: IAMWorkloadIdentityPoolProvider
  metadata: {name: forge}
  spec:
    location: global
    workloadIdentityPoolRef: {name: builds}
    displayName: First
    attributeMapping: {google.subject: assertion.sub}
    oidc: {issuerUri: "https://forge.example.com"}
cloud: iam.googleapis.com/v1/projects/${PROJECT}/locations/global/workloadIdentityPools/builds/providers/forge
created: {attributeMapping: {google.subject: assertion.sub}}
edit:
  patch: {spec: {displayName: Second}}
  want: {displayName: Second}
drift:
  method: PATCH
  body: {displayName: Tampered}
remains: {state: DELETED}
