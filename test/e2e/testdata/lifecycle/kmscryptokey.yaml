needs:
  - apiVersion: kms.cnrm.cloud.google.com/v1beta1
    kind: KMSKeyRing
    metadata: {name: ledger}
    spec:
      location: europe-west1
object:
  apiVersion: kms.cnrm.cloud.google.com/v1beta1
  kind: KMSCryptoKey
  metadata: {name: invoices, labels: {team: billing}}
  spec:
    keyRingRef: {name: ledger}
    purpose: ENCRYPT_DECRYPT
    rotationPeriod: 7776000s
cloud: cloudkms.googleapis.com/v1/projects/${PROJECT}/locations/europe-west1/keyRings/ledger/cryptoKeys/invoices
created: {purpose: ENCRYPT_DECRYPT, rotationPeriod: 7776000s, labels: {team: billing}}
status: {selfLink: "projects/${PROJECT}/locations/europe-west1/keyRings/ledger/cryptoKeys/invoices"}
edit:
  patch: {spec: {rotationPeriod: 2592000s}}
  want: {rotationPeriod: 2592000s}
drift:
  method: PATCH
  suffix: ?updateMask=rotationPeriod
  body: {rotationPeriod: 31536000s}
# A key stays for good. Deleting it destroys its versions and ends its rotation.
remains: {rotationPeriod: null, primary: {state: DESTROY_SCHEDULED}}
