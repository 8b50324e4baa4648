- {kind: KMSKeyRing, metadata: {name: ring}, spec: {location: us-east1}, stays: true}
- {kind: KMSImportJob, metadata: {name: own}, spec: {kmsKeyRingRef: {name: ring}, importMethod: RSA_OAEP_3072_SHA1_AES_256, protectionLevel: SOFTWARE}, stays: true}
- kind: KMSCryptoKey
  metadata: {name: data, labels: {env: prod}}
  spec: {keyRingRef: {name: ring}, purpose: ENCRYPT_DECRYPT, rotationPeriod: 7776000s, versionTemplate: {algorithm: GOOGLE_SYMMETRIC_ENCRYPTION, protectionLevel: HSM}}
  stays: true
- {kind: KMSCryptoKey, metadata: {name: data}, edit: {rotationPeriod: 2592000s}, changes: [spec.rotationPeriod]}
- {kind: KMSCryptoKey, metadata: {name: data}, adopt: true, spec: {keyRingRef: {external: PROJECT-ID/us-east1/ring}, skipInitialVersionCreation: true}}
- {kind: KMSCryptoKey, metadata: {name: data}, edit: {purpose: MAC}, refused: "needs a new resource: spec.purpose"}
- kind: KMSCryptoKey
  metadata: {name: data}
  delete: true
  cloud: {cloudkms.googleapis.com/v1/projects/PROJECT-ID/locations/us-east1/keyRings/ring/cryptoKeys/data: {primary: {state: DESTROY_SCHEDULED}}}
