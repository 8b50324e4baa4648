- {kind: KMSKeyRing, metadata: {name: ring}, spec: {location: global}, stays: true}
- {kind: KMSCryptoKey, metadata: {name: key}, spec: {keyRingRef: {name: ring}, skipInitialVersionCreation: true}}
- {kind: KMSCryptoKey, metadata: {name: key}, spec: {keyRingRef: {external: global/ring}, skipInitialVersionCreation: true}, stays: true}
- {kind: SecretManagerSecret, metadata: {name: login}, spec: {replication: {automatic: true}, ttl: 86400s, annotations: {a: b, c: d}}}
- kind: SecretManagerSecret
  metadata: {name: login}
  spec: {replication: {auto: {}}, ttl: 86400s, annotations: {a: b}}
  changes: [spec.annotations.c]
- {kind: SecretManagerSecretVersion, metadata: {name: one}, spec: {secretRef: {name: login}, isSecretDataBase64: true, secretData: {value: b25l}}}
- kind: SecretManagerSecretVersion
  metadata: {name: one}
  spec: {secretRef: {external: login}, isSecretDataBase64: true, secretData: {value: b25l}, enabled: false}
  changes: [spec.enabled]
