- kind: SQLInstance
  metadata: {name: orders, labels: {env: prod}}
  spec:
    databaseVersion: POSTGRES_15
    region: europe-west1
    settings:
      tier: db-custom-4-16384
      edition: ENTERPRISE
      availabilityType: REGIONAL
      diskSize: 100
      diskType: PD_SSD
      diskAutoresize: true
      deletionProtectionEnabled: true
      backupConfiguration:
        enabled: true
        startTime: "02:00"
        pointInTimeRecoveryEnabled: true
        backupRetentionSettings: {retainedBackups: 30}
      databaseFlags: [{name: max_connections, value: "500"}, {name: cloudsql.iam_authentication, value: "on"}]
      insightsConfig: {queryInsightsEnabled: true, queryStringLength: 2048}
      ipConfiguration:
        requireSsl: false
        sslMode: ENCRYPTED_ONLY
        authorizedNetworks: [{name: office, value: 203.0.113.0/24}, {value: 198.51.100.7/32}]
      maintenanceWindow: {day: 7, hour: 0, updateTrack: stable}
- {kind: SQLInstance, metadata: {name: orders}, edit: {}, adopt: true}
# A disk that grew by itself is no drift, and another edit does not try to shrink it.
- kind: SQLInstance
  metadata: {name: orders}
  given: [{method: PATCH, url: &orders sqladmin.googleapis.com/sql/v1beta4/projects/PROJECT-ID/instances/orders, body: {settings: {dataDiskSizeGb: "130"}}}]
  edit: {}
- kind: SQLInstance
  metadata: {name: orders}
  edit: {settings: {tier: db-custom-8-32768, databaseFlags: [{name: max_connections, value: "900"}]}}
  changes: [spec.settings.databaseFlags, spec.settings.tier]
  cloud: {*orders : {settings: {dataDiskSizeGb: "130", deletionProtectionEnabled: true, backupConfiguration: {pointInTimeRecoveryEnabled: true}}}}
- {kind: SQLInstance, metadata: {name: orders}, edit: {settings: {diskAutoresize: false}}, refused: "needs a new resource: spec.settings.diskSize"}
- {kind: SQLInstance, metadata: {name: orders}, edit: {region: us-east1}, refused: "needs a new resource: spec.region"}
- {kind: SQLInstance, metadata: {name: orders}, edit: {databaseVersion: POSTGRES_16}, changes: [spec.databaseVersion]}
- kind: SQLInstance
  metadata: {name: orders}
  edit: {settings: {ipConfiguration: {authorizedNetworks: []}}}
  changes: [spec.settings.ipConfiguration.authorizedNetworks]
- {kind: SQLInstance, metadata: {name: orders}, delete: true, refused: The instance is protected}
# A short manifest takes over an instance and resets none of its settings.
- kind: SQLInstance
  metadata: {name: orders}
  adopt: true
  spec: {settings: {tier: db-custom-8-32768, deletionProtectionEnabled: false}}
  changes: [spec.settings.deletionProtectionEnabled]
  cloud:
    *orders :
      databaseVersion: POSTGRES_16
      settings:
        availabilityType: REGIONAL
        userLabels: {env: prod}
        databaseFlags: [{name: max_connections}]
        backupConfiguration: {enabled: true, backupRetentionSettings: {retainedBackups: 30}}
        ipConfiguration: {sslMode: ENCRYPTED_ONLY}
        maintenanceWindow: {day: 7, hour: 0}
