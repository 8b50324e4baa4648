object:
  apiVersion: recaptchaenterprise.cnrm.cloud.google.com/v1beta1
  kind: RecaptchaEnterpriseKey
  metadata: {name: login, labels: {team: shop}}
  spec:
    displayName: First
    webSettings: {integrationType: SCORE, allowedDomains: [shop.example.com]}
cloud: recaptchaenterprise.googleapis.com/v1/projects/${PROJECT}/keys/${status.externalRef|last}
created: {displayName: First, labels: {team: shop, managed-by-cnrm: "true"}}
edit:
  patch: {spec: {displayName: Second}}
  want: {displayName: Second}
drift:
  method: PATCH
  body: {displayName: Tampered}
adopt:
  patch: {spec: {resourceID: "${status.externalRef|last}"}}
