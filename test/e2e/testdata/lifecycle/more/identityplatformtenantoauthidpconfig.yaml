needs:
  - apiVersion: identityplatform.cnrm.cloud.google.com/v1beta1
    kind: IdentityPlatformTenant
    metadata: {name: buyers}
    spec:
      displayName: Buyers
object:
  apiVersion: identityplatform.cnrm.cloud.google.com/v1beta1
  kind: IdentityPlatformTenantOAuthIDPConfig
  metadata: {name: login}
  spec:
    tenantRef: {name: buyers}
    resourceID: oidc.login
    displayName: First
    issuer: https://login.example.com
    clientId: shop
    clientSecret: {value: open-sesame}
cloud: identitytoolkit.googleapis.com/v2/${status.externalRef}
created: {clientId: shop}
edit:
  patch: {spec: {displayName: Second}}
  want: {displayName: Second}
drift:
  method: PATCH
  body: {displayName: Tampered}
