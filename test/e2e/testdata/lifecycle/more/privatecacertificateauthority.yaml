needs:
  - apiVersion: privateca.cnrm.cloud.google.com/v1beta1
    kind: PrivateCACAPool
    metadata: {name: internal}
    spec:
      location: us-central1
      tier: ENTERPRISE
object:
  apiVersion: privateca.cnrm.cloud.google.com/v1beta1
  kind: PrivateCACertificateAuthority
  metadata: {name: root, labels: {team: shop}}
  spec:
    location: us-central1
    caPoolRef: {name: internal}
    type: SELF_SIGNED
    lifetime: 8640000s
    keySpec: {algorithm: EC_P256_SHA256}
    config:
      subjectConfig: {subject: {organization: Shop, commonName: Shop Root}}
      x509Config: {caOptions: {isCa: true}, keyUsage: {baseKeyUsage: {certSign: true}}}
cloud: privateca.googleapis.com/v1/projects/${PROJECT}/locations/us-central1/caPools/internal/certificateAuthorities/root
created: {type: SELF_SIGNED}
edit:
  patch: {metadata: {labels: {team: security}}}
  want: {labels: {team: security}}
drift:
  method: PATCH
  body: {labels: {team: intruder}}
remains: {state: DELETED}
