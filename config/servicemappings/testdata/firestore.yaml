- {kind: FirestoreDatabase, metadata: {name: main}, spec: {resourceID: (default), locationID: us-west2}}
- kind: FirestoreDatabase
  metadata: {name: main}
  spec: {resourceID: (default), locationID: us-west2, concurrencyMode: OPTIMISTIC}
  changes: [spec.concurrencyMode]
- kind: FirestoreIndex
  metadata: {name: by-date}
  spec: {collection: orders, fields: [{fieldPath: shop, order: ASCENDING}, {fieldPath: date, order: DESCENDING}]}
