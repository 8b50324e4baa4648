object:
  apiVersion: privateca.cnrm.cloud.google.com/v1beta1
  kind: PrivateCACertificateTemplate
  metadata: {name: servers}
  spec:
    location: us-central1
    description: First
    identityConstraints: {allowSubjectPassthrough: true, allowSubjectAltNamesPassthrough: false}
cloud: privateca.googleapis.com/v1/projects/${PROJECT}/locations/us-central1/certificateTemplates/servers
created: {identityConstraints: {allowSubjectPassthrough: true}}
edit:
  patch: {spec: {description: Second}}
  want: {description: Second}
drift:
  method: PATCH
  body: {description: Tampered}
