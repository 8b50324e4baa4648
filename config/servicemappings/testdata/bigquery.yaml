- {kind: BigQueryDataset, metadata: {name: sales}, spec: {location: US}}
- kind: BigQueryTable
  metadata: {name: orders}
  spec: {datasetRef: {name: sales}, schema: '[{"name": "id", "type": "INTEGER"}, {"name": "note", "type": "STRING"}]'}
# Leaving a column out does not drop it.
- {kind: BigQueryTable, metadata: {name: orders}, spec: {datasetRef: {name: sales}, schema: '[{"name": "id", "type": "INTEGER"}]'}}
- kind: BigQueryTable
  metadata: {name: orders}
  spec: {datasetRef: {name: sales}, schema: '[{"name": "id", "type": "INTEGER"}, {"name": "day", "type": "DATE"}]'}
  changes: [spec.schema]
- {kind: BigQueryRoutine, metadata: {name: one}, spec: {datasetRef: {name: sales}, routineType: PROCEDURE, definitionBody: SELECT 1}}
- {kind: BigQueryAnalyticsHubDataExchange, metadata: {name: market}, spec: {location: US, displayName: Market}}
- kind: BigQueryAnalyticsHubListing
  metadata: {name: offer}
  spec: {location: US, displayName: Offer, dataExchangeRef: {name: market}, source: {bigQueryDatasetSource: {datasetRef: {name: sales}}}}
- {kind: BigQueryConnectionConnection, metadata: {name: files}, spec: {location: US, cloudResource: {}}}
- kind: BigQueryDataTransferConfig
  metadata: {name: nightly}
  spec:
    location: us
    displayName: Nightly
    dataSourceID: scheduled_query
    datasetRef: {name: sales}
    params: {query: SELECT 1}
    serviceAccountRef: {external: loader@demo.iam.gserviceaccount.com}
    scheduleOptionsV2: {timeBasedSchedule: {schedule: every 24 hours}}
- {kind: BigQueryReservationReservation, metadata: {name: slots}, spec: {location: US, edition: ENTERPRISE, autoscale: {maxSlots: 100}}}
- {kind: BigQueryReservationAssignment, metadata: {name: queries}, spec: {reservationRef: {name: slots}, jobType: QUERY, assignee: {projectRef: {external: demo}}}}
