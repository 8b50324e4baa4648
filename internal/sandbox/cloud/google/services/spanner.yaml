format: 1
resources:
  instances:
    created: {state: READY}
    defaults:
      edition: STANDARD
      instanceType: PROVISIONED
      defaultBackupScheduleType: AUTOMATIC
  databases:
    id: ${request.createStatement | replace '(?i)^CREATE DATABASE [`"]?([\w-]+).*' '$1'}
    defaults:
      databaseDialect: GOOGLE_STANDARD_SQL
    created:
      state: READY
      versionRetentionPeriod: 1h
      databaseDialect: ${request.databaseDialect}
      _ddl: ${request.extraStatements}
  ddl:
    defaults:
      statements: ${collection | fetch | get '_ddl'}
    methods:
      update:
        - append: {statements: "${request.statements}"}
