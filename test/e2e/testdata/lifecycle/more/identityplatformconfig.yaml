object:
  apiVersion: identityplatform.cnrm.cloud.google.com/v1beta1
  kind: IdentityPlatformConfig
  metadata: {name: config}
  spec:
    authorizedDomains: [shop.example.com]
    signIn: {email: {enabled: true}}
cloud: identitytoolkit.googleapis.com/v2/projects/${PROJECT}/config
created: {authorizedDomains: [shop.example.com], signIn: {email: {enabled: true}}}
edit:
  patch: {spec: {authorizedDomains: [shop.example.org]}}
  want: {authorizedDomains: [shop.example.org]}
drift:
  method: PATCH
  body: {authorizedDomains: [intruder.example.com]}
remains: {authorizedDomains: [shop.example.org]}
