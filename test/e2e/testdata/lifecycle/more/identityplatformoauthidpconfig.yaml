object:
  apiVersion: identityplatform.cnrm.cloud.google.com/v1beta1
  kind: IdentityPlatformOAuthIDPConfig
  metadata: {name: login}
  spec:
    resourceID: oidc.login
    displayName: First
    issuer: https://login.example.com
    clientId: shop
    clientSecret: {value: open-sesame}
cloud: identitytoolkit.googleapis.com/v2/projects/${PROJECT}/oauthIdpConfigs/oidc.login
created: {clientId: shop, clientSecret: open-sesame}
edit:
  patch: {spec: {displayName: Second}}
  want: {displayName: Second}
drift:
  method: PATCH
  body: {displayName: Tampered}
