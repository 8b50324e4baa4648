needs:
  - apiVersion: privateca.cnrm.cloud.google.com/v1beta1
    kind: PrivateCACAPool
    metadata: {name: internal}
    spec:
      location: us-central1
      tier: ENTERPRISE
object:
  apiVersion: privateca.cnrm.cloud.google.com/v1beta1
  kind: PrivateCACertificate
  metadata: {name: shop, labels: {team: shop}}
  spec:
    location: us-central1
    caPoolRef: {name: internal}
    lifetime: 86400s
    pemCsr: A request
cloud: privateca.googleapis.com/v1/projects/${PROJECT}/locations/us-central1/caPools/internal/certificates/shop
created: {lifetime: 86400s}
edit:
  patch: {metadata: {labels: {team: security}}}
  want: {labels: {team: security}}
drift:
  method: PATCH
  body: {labels: {team: intruder}}
remains: {revocationDetails: {}}
