object:
  apiVersion: apigee.cnrm.cloud.google.com/v1beta1
  kind: ApigeeOrganization
  metadata: {name: shop}
  spec:
    analyticsRegion: us-central1
    runtimeType: HYBRID
    description: First
cloud: apigee.googleapis.com/v1/organizations/${status.externalRef|last}
created: {description: First}
edit:
  patch: {spec: {properties: {tier: gold}}}
  want: {properties: {property: [{name: tier, value: gold}]}}
drift:
  method: PATCH
  body: {properties: {property: [{name: tier, value: tin}]}}
adopt:
  patch: {spec: {resourceID: "${status.externalRef|last}"}}
