format: 1
legacy: true
operation:
  operationType: ${method | upper}
  insertTime: ${now}
  startTime: ${now}
  endTime: ${now}
  user: ${caller}
  targetProject: ${project}
  targetId: ${path | after 'instances'}
  targetLink: https://sqladmin.googleapis.com/sql/v1beta4/projects/${project}/instances/${this.targetId}
  selfLink: https://sqladmin.googleapis.com/sql/v1beta4/projects/${project}/operations/${this.name}
all:
  audit:
    service: cloudsql
    resource: projects/${project}/instances/${path | after 'instances'}
  name: ${id}
  created:
    project: ${project}
    instance: ${collection | after 'instances'}
    selfLink: https://sqladmin.googleapis.com/sql/v1beta4/${path}
  busy:
    lock: projects/${project}/instances/${path | after 'instances'}
    fail:
      code: 409
      status: ABORTED
      reason: operationInProgress
      message: Operation failed because another operation was already in progress.
resources:
  instances:
    id: ${self.name}
    idPattern: '[a-z]([-a-z0-9]{0,96}[a-z0-9])?'
    missing: {code: 404, reason: instanceDoesNotExist, message: The Cloud SQL instance does not exist.}
    required: [settings.tier]
    immutable: [region, settings.collation]
    guards: [settings.settingsVersion]
    inputOnly: [rootPassword]
    defaults:
      region: us-central1
      databaseVersion: MYSQL_8_0
      instanceType: ${self.masterInstanceName | then 'READ_REPLICA_INSTANCE' | or 'CLOUD_SQL_INSTANCE'}
      maintenanceVersion: ${self.databaseVersion}.R20250101.00_00
      settings:
        kind: sql#settings
        activationPolicy: ALWAYS
        availabilityType: ZONAL
        backupConfiguration:
          enabled: false
          startTime: "12:00"
          transactionLogRetentionDays: 7
          backupRetentionSettings: {retainedBackups: 7, retentionUnit: COUNT}
        connectorEnforcement: NOT_REQUIRED
        dataDiskSizeGb: "10"
        dataDiskType: PD_SSD
        deletionProtectionEnabled: false
        edition: ENTERPRISE
        ipConfiguration: {ipv4Enabled: true, requireSsl: false, sslMode: ALLOW_UNENCRYPTED_AND_ENCRYPTED}
        locationPreference.zone: ${self.region}-a
        pricingPlan: PER_USE
        replicationType: SYNCHRONOUS
        storageAutoResize: true
        storageAutoResizeLimit: "0"
    created:
      backendType: SECOND_GEN
      state: RUNNABLE
      connectionName: ${project}:${self.region}:${id}
      serviceAccountEmailAddress: p${projectNumber}-${6 | hex}@gcp-sa-cloud-sql.iam.gserviceaccount.com
      _public: {type: PRIMARY, ipAddress: "${'198.18.0.0/15' | address serial}"}
      _private: {type: PRIVATE, ipAddress: "${'10.64.0.0/10' | address serial}"}
      serverCaCert:
        cert: "-----BEGIN CERTIFICATE-----\n-----END CERTIFICATE-----\n"
        certSerialNumber: "0"
        commonName: Google Cloud SQL Server CA
        createTime: ${now}
        expirationTime: ${'87600h' | fromNow}
        instance: ${id}
        sha1Fingerprint: ${40 | hex}
    computed:
      databaseInstalledVersion: ${self.databaseVersion}
      gceZone: ${self.settings.locationPreference.zone}
      masterInstanceName: ${value | replace '^.*:' '' | prefix project ':'}
      settings.settingsVersion: ${old.settings.settingsVersion | or value | plus 1 | string}
      ipAddresses:
        - ${self.settings.ipConfiguration.ipv4Enabled | then self._public}
        - ${self.settings.ipConfiguration.privateNetwork | then self._private}
    holds: ["${self.masterInstanceName | replace '^.*:' '' | prefix collection '/'}"]
    before:
      # A PUT replaces the settings, and keeps the rest unless it is given.
      update:
        - set:
            databaseVersion: ${value | or old.databaseVersion}
            maintenanceVersion: ${value | or old.maintenanceVersion}
            instanceType: ${value | or old.instanceType}
            masterInstanceName: ${value | or old.masterInstanceName}
            replicaConfiguration: ${value | or old.replicaConfiguration}
            diskEncryptionConfiguration: ${value | or old.diskEncryptionConfiguration}
      delete:
        - if: ${self.settings.deletionProtectionEnabled}
          fail: {message: The instance is protected. Disable the deletion protection and try again.}
    after:
      create:
        - if: ${self.databaseVersion | matches '^MYSQL'}
          create: {in: "${path}/users", body: {name: root, host: "%"}, implicit: true}
        - if: ${self.databaseVersion | matches '^POSTGRES'}
          create: {in: "${path}/users", body: {name: postgres}, implicit: true}
        - if: ${self.databaseVersion | matches '^SQLSERVER'}
          create: {in: "${path}/users", body: {name: sqlserver}, implicit: true}
    methods:
      restart: []
      restoreBackup:
        - set: {_restored: "${request.restoreBackupContext.backupRunId}"}
      promoteReplica:
        - {unset: [masterInstanceName, replicaConfiguration], set: {instanceType: CLOUD_SQL_INSTANCE}}
  databases:
    id: ${self.name}
    check: &running
      - if: ${parent | fetch | get 'settings.activationPolicy' | is 'NEVER'}
        fail: {message: "Invalid request: Invalid request since instance is not running."}
    defaults:
      _postgres: ${parent | fetch | get 'databaseVersion' | matches '^POSTGRES'}
      charset: ${self._postgres | then 'UTF8' | or 'utf8'}
      collation: ${self._postgres | then 'en_US.UTF8' | or 'utf8_general_ci'}
  # A user is stored as NAME, or NAME@HOST if it is tied to a host.
  users:
    id: ${self.name}${self.host | except '' '%' | prefix '@' | or ''}
    locate: ${id | or query.name | or request.name}${query.host | or request.host | except '' '%' | prefix '@' | or ''}
    check: *running
    name: ${self.name}
    immutable: [name, host, type]
    inputOnly: [password, databaseRoles]
    before:
      update:
        - set: {password: "${value | or old.password}", passwordPolicy: "${value | or old.passwordPolicy}"}
        - unless: ${query.revokeExistingRoles | is 'true'}
          set: {databaseRoles: "${old.databaseRoles}"}
        - if: ${query.databaseRoles}
          append: {databaseRoles: "${query.databaseRoles}"}
    defaults:
      host: ${parent | fetch | get 'databaseVersion' | matches '^MYSQL' | then '%' | or ''}
  sslCerts:
    id: ${40 | hex}
    created:
      sha1Fingerprint: ${id}
      certSerialNumber: ${9 | digits}
      cert: "-----BEGIN CERTIFICATE-----\n-----END CERTIFICATE-----\n"
      expirationTime: ${'87600h' | fromNow}
    once:
      clientCert: {certInfo: "${self}", certPrivateKey: "${64 | hex}"}
      serverCaCert: ${parent | fetch | get 'serverCaCert'}
      operation: {kind: sql#operation, name: "${uuid}", status: DONE}
