object:
  apiVersion: identityplatform.cnrm.cloud.google.com/v1beta1
  kind: IdentityPlatformTenant
  metadata: {name: buyers}
  spec:
    displayName: First
    allowPasswordSignup: true
cloud: identitytoolkit.googleapis.com/v2/projects/${PROJECT}/tenants/${status.externalRef|last}
created: {displayName: First, allowPasswordSignup: true}
edit:
  patch: {spec: {displayName: Second}}
  want: {displayName: Second}
drift:
  method: PATCH
  body: {displayName: Tampered}
adopt:
  patch: {spec: {resourceID: "${status.externalRef|last}"}}
