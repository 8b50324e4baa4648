apiVersion: pontoon.dev/v1alpha1
kind: DCLMetadata
metadata:
  name: identityplatform
spec:
  dclVersion: ga
  resources:
    - kind: IdentityPlatformConfig
      type: identitytoolkit/Config
    - kind: IdentityPlatformOAuthIDPConfig
      type: identitytoolkit/OAuthIdpConfig
    - kind: IdentityPlatformTenant
      type: identitytoolkit/Tenant
    - kind: IdentityPlatformTenantOAuthIDPConfig
      type: identitytoolkit/TenantOAuthIdpConfig
