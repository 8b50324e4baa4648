- kind: BigQueryDataset
  metadata: {name: events, labels: {env: prod}}
  spec:
    location: EU
    defaultPartitionExpirationMs: 7776000000
    maxTimeTravelHours: "96"
    access:
      - {role: OWNER, specialGroup: projectOwners}
      - {role: roles/bigquery.dataViewer, groupByEmail: Analysts@example.com}
      - {view: {projectId: demo, datasetId: reports, tableId: daily}}
- {kind: BigQueryDataset, metadata: {name: events}, edit: {}, adopt: true}
- {kind: BigQueryDataset, metadata: {name: events}, edit: {location: eu}}
- kind: BigQueryDataset
  metadata: {name: events}
  adopt: true
  spec: {description: Clicks}
  changes: [spec.description]
  cloud: {bigquery.googleapis.com/bigquery/v2/projects/PROJECT-ID/datasets/events: {defaultPartitionExpirationMs: "7776000000", access: [{}, {}, {}]}}
- kind: BigQueryTable
  metadata: {name: clicks}
  spec:
    datasetRef: {name: events}
    timePartitioning: {type: DAY, field: at, requirePartitionFilter: true}
    clustering: [user]
    schema: |
      [{"name": "at", "type": "TIMESTAMP", "mode": "REQUIRED"}, {"name": "user", "type": "INT64"},
       {"name": "page", "type": "RECORD", "fields": [{"name": "url", "type": "STRING"}, {"name": "title", "type": "STRING"}]}]
- {kind: BigQueryTable, metadata: {name: clicks}, edit: {}, adopt: true}
# A nested column that is left out is kept too.
- kind: BigQueryTable
  metadata: {name: clicks}
  edit:
    schema: |
      [{"name": "at", "type": "TIMESTAMP", "mode": "NULLABLE"}, {"name": "user", "type": "INT64", "description": "Who"},
       {"name": "page", "type": "RECORD", "fields": [{"name": "url", "type": "STRING"}]}]
  changes: [spec.schema]
  cloud: {bigquery.googleapis.com/bigquery/v2/projects/PROJECT-ID/datasets/events/tables/clicks: {schema: {fields: [{}, {}, {fields: [{}, {name: title}]}]}}}
# Another type would cost the column its data.
- kind: BigQueryTable
  metadata: {name: clicks}
  edit: {schema: '[{"name": "at", "type": "TIMESTAMP"}, {"name": "user", "type": "STRING"}]'}
  refused: "needs a new resource: spec.schema"
- {kind: BigQueryTable, metadata: {name: clicks}, edit: {timePartitioning: {expirationMs: 86400000}, clustering: [user, at]}, changes: [spec.clustering, spec.timePartitioning.expirationMs]}
- {kind: BigQueryTable, metadata: {name: recent}, spec: {datasetRef: {name: events}, view: {query: SELECT 1, useLegacySql: false}}}
- kind: BigQueryTable
  metadata: {name: recent}
  adopt: true
  spec: {datasetRef: {name: events}, view: {query: SELECT 2}}
  changes: [spec.view.query]
  cloud: {bigquery.googleapis.com/bigquery/v2/projects/PROJECT-ID/datasets/events/tables/recent: {view: {useLegacySql: false}}}
- kind: BigQueryTable
  metadata: {name: files}
  spec:
    datasetRef: {name: events}
    schema: '[{"name": "line", "type": "STRING"}]'
    externalDataConfiguration: {autodetect: false, sourceFormat: CSV, sourceUris: ["gs://logs/*.csv"], csvOptions: {quote: '"', skipLeadingRows: 1}}
- {kind: BigQueryTable, metadata: {name: files}, edit: {description: Raw}, changes: [spec.description]}
- {kind: BigQueryDataset, metadata: {name: events}, delete: true, refused: still in use}
