- {kind: SpannerInstance, metadata: {name: books}, spec: {config: regional-us-east1, displayName: Books}}
- {kind: SpannerInstance, metadata: {name: books}, spec: {config: regional-us-east1, displayName: Books, numNodes: 2}, changes: [spec.numNodes]}
- {kind: SpannerDatabase, metadata: {name: ledger}, spec: {instanceRef: {name: books}, ddl: [&a CREATE TABLE a (id INT64) PRIMARY KEY (id)]}}
- {kind: SpannerDatabase, metadata: {name: ledger}, spec: {instanceRef: {name: books}, ddl: [*a, DROP TABLE a]}, changes: [spec.ddl]}
- kind: SpannerBackupSchedule
  metadata: {name: daily}
  spec: {spannerDatabaseRef: {name: ledger}, retentionDuration: 86400s, fullBackupSpec: {}, spec: {cronSpec: {text: 0 2 * * *}}}
