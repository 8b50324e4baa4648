format: 1
resources:
  instances:
    created: {state: READY}
    defaults:
      edition: STANDARD
      instanceType: PROVISIONED
      defaultBackupScheduleType: AUTOMATIC
    # The size has two units. The one that a call changes decides.
    before:
      create: &size
        - if: ${self.nodeCount}
          unless: ${self.nodeCount | is old.nodeCount}
          set: {processingUnits: "${self.nodeCount | string | replace '$' '000' | plus 0}"}
        - set: {nodeCount: "${self.processingUnits | string | replace '.{1,3}$' '' | or 0 | plus 0}"}
      update: *size
  databases:
    id: ${request.createStatement | replace '(?i)^CREATE DATABASE [`"]?([\w-]+).*' '$1'}
    defaults:
      databaseDialect: GOOGLE_STANDARD_SQL
      versionRetentionPeriod: 1h
    before:
      delete:
        - if: ${self.enableDropProtection}
          fail: {status: FAILED_PRECONDITION, message: "The database ${path} has drop protection enabled."}
    created:
      state: READY
      databaseDialect: ${request.databaseDialect}
      _ddl: ${request.extraStatements}
  ddl:
    defaults:
      statements: ${collection | fetch | get '_ddl'}
    methods:
      update:
        - each: ${request.statements}
          if: ${item | matches '(?i)^ALTER DATABASE .*version_retention_period'}
          unless: ${item | matches '(?i)(=|TO)\W*(\d+[smhd]|null)\W*$'}
          fail: {message: "Invalid value for version_retention_period in ${item}"}
        - append: {statements: "${request.statements}"}
        - each: ${request.statements}
          if: ${item | matches '(?i)^ALTER DATABASE .*version_retention_period'}
          at: ${collection}
          set: {versionRetentionPeriod: "${item | replace '^.*=\\W*(\\w+)\\W*$' '$1'}"}
