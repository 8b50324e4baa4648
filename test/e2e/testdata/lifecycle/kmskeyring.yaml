object:
  apiVersion: kms.cnrm.cloud.google.com/v1beta1
  kind: KMSKeyRing
  metadata: {name: ledger}
  spec:
    location: europe-west1
cloud: cloudkms.googleapis.com/v1/projects/${PROJECT}/locations/europe-west1/keyRings/ledger
created: {name: "projects/${PROJECT}/locations/europe-west1/keyRings/ledger"}
status: {selfLink: "projects/${PROJECT}/locations/europe-west1/keyRings/ledger"}
# A key ring can be neither changed nor deleted.
remains: {name: "projects/${PROJECT}/locations/europe-west1/keyRings/ledger"}
