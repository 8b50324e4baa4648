needs:
  - apiVersion: iam.cnrm.cloud.google.com/v1beta1
    kind: IAMWorkforcePool
    metadata: {name: staff}
    spec:
      resourceID: ${PROJECT}
      location: global
      organizationRef: {external: organizations/1234}
object:
  apiVersion: iam.cnrm.cloud.google.com/v1beta1
  kind: IAMWorkforcePoolProvider
  metadata: {name: login}
  spec:
    location: global
    workforcePoolRef: {name: staff}
    displayName: First
    attributeMapping: {google.subject: assertion.sub}
    oidc:
      issuerUri: https://login.example.com
      clientId: shop
      clientSecret: {value: {plainText: {value: open-sesame}}}
      webSsoConfig: {responseType: CODE, assertionClaimsBehavior: ONLY_ID_TOKEN_CLAIMS}
cloud: iam.googleapis.com/v1/locations/global/workforcePools/${PROJECT}/providers/login
created: {oidc: {clientId: shop}}
edit:
  patch: {spec: {displayName: Second}}
  want: {displayName: Second}
drift:
  method: PATCH
  body: {displayName: Tampered}
remains: {state: DELETED}
