needs:
  - apiVersion: apigee.cnrm.cloud.google.com/v1beta1
    kind: ApigeeOrganization
    metadata: {name: shop}
    spec:
      analyticsRegion: us-central1
      runtimeType: HYBRID
object:
  apiVersion: apigee.cnrm.cloud.google.com/v1beta1
  kind: ApigeeEnvironment
  metadata: {name: staging}
  spec:
    apigeeOrganizationRef: {name: shop}
    description: First
cloud: apigee.googleapis.com/v1/organizations/${PROJECT}/environments/staging
created: {description: First}
edit:
  patch: {spec: {description: Second}}
  want: {description: Second}
drift:
  method: PATCH
  body: {description: Tampered}
