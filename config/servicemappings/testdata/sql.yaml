- kind: SQLInstance
  metadata: {name: db, labels: {team: a}}
  spec: &db {databaseVersion: POSTGRES_15, region: us-east1, rootPassword: {value: one}, settings: {tier: db-f1-micro, ipConfiguration: {requireSsl: true}}}
- {kind: SQLInstance, metadata: {name: db, labels: {team: b}}, spec: *db, changes: [metadata.labels.team]}
- {kind: SQLDatabase, metadata: {name: ledger}, spec: {instanceRef: {name: db}}}
- {kind: SQLDatabase, metadata: {name: kept}, spec: {instanceRef: {name: db}, deletionPolicy: ABANDON}, stays: true}
- {kind: SQLUser, metadata: {name: app}, spec: {instanceRef: {name: db}, password: {value: one}}}
- {kind: SQLUser, metadata: {name: app}, spec: {instanceRef: {name: db}, password: {value: two}}, changes: [spec.password]}
- {kind: SQLSSLCert, metadata: {name: client}, spec: {instanceRef: {name: db}, commonName: app}}
- kind: ComputeAddress
  metadata: {name: sql}
  spec: {location: global, purpose: VPC_PEERING, addressType: INTERNAL, prefixLength: 20, networkRef: &network {external: projects/PROJECT-ID/global/networks/default}}
- {kind: ServiceNetworkingConnection, metadata: {name: sql}, spec: {networkRef: *network, service: servicenetworking.googleapis.com, reservedPeeringRanges: [{name: sql}]}}
- kind: SQLInstance
  metadata: {name: erp}
  spec:
    databaseVersion: SQLSERVER_2022_STANDARD
    region: us-east1
    rootPassword: {value: one}
    encryptionKMSCryptoKeyRef: {external: projects/demo/locations/us-east1/keyRings/sql/cryptoKeys/erp}
    settings:
      tier: db-custom-2-8192
      timeZone: UTC
      collation: SQL_Latin1_General_CP1_CI_AS
      pricingPlan: PER_USE
      dataCacheConfig: {dataCacheEnabled: false}
      sqlServerAuditConfig: {bucketRef: {external: "gs://audit"}, retentionInterval: 86400s, uploadInterval: 600s}
      denyMaintenancePeriod: {startDate: 2027-11-01, endDate: 2027-12-01, time: "00:00:00"}
      ipConfiguration: {ipv4Enabled: false, privateNetworkRef: *network, pscConfig: [{pscEnabled: false}]}
- {kind: SQLInstance, metadata: {name: erp}, edit: {rootPassword: {value: two}}, changes: [spec.rootPassword]}
- {kind: SQLUser, metadata: {name: robot}, spec: {instanceRef: {name: db}, resourceID: robot@demo.iam, type: CLOUD_IAM_SERVICE_ACCOUNT}}
- {kind: SQLUser, metadata: {name: strict}, spec: {instanceRef: {name: db}, type: BUILT_IN, password: {value: one}, passwordPolicy: {allowedFailedAttempts: 3, enableFailedAttemptsCheck: true}}}
