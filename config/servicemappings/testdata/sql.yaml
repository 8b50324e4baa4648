- kind: SQLInstance
  metadata: {name: db, labels: {team: a}}
  spec: &db {databaseVersion: POSTGRES_15, region: us-east1, rootPassword: {value: one}, settings: {tier: db-f1-micro, ipConfiguration: {requireSsl: true}}}
- {kind: SQLInstance, metadata: {name: db, labels: {team: b}}, spec: *db, changes: [metadata.labels.team]}
- {kind: SQLDatabase, metadata: {name: ledger}, spec: {instanceRef: {name: db}}}
- {kind: SQLDatabase, metadata: {name: kept}, spec: {instanceRef: {name: db}, deletionPolicy: ABANDON}, stays: true}
- {kind: SQLUser, metadata: {name: app}, spec: {instanceRef: {name: db}, password: {value: one}}}
- {kind: SQLUser, metadata: {name: app}, spec: {instanceRef: {name: db}, password: {value: two}}, changes: [spec.password]}
- {kind: SQLSSLCert, metadata: {name: client}, spec: {instanceRef: {name: db}, commonName: app}}
