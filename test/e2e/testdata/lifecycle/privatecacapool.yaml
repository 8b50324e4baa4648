object:
  apiVersion: privateca.cnrm.cloud.google.com/v1beta1
  kind: PrivateCACAPool
  metadata: {name: internal, labels: {team: shop}}
  spec:
    location: us-central1
    tier: ENTERPRISE
    issuancePolicy: {maximumLifetime: 86400s}
cloud: privateca.googleapis.com/v1/projects/${PROJECT}/locations/us-central1/caPools/internal
created: {tier: ENTERPRISE, labels: {team: shop, managed-by-cnrm: "true"}}
edit:
  patch: {spec: {issuancePolicy: {maximumLifetime: 3600s}}}
  want: {issuancePolicy: {maximumLifetime: 3600s}}
drift:
  method: PATCH
  body: {issuancePolicy: {maximumLifetime: 1s}}
