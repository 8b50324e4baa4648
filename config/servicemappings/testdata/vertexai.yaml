- kind: VertexAIDataset
  metadata: {name: images}
  spec: &dataset {region: us-central1, displayName: Images, metadataSchemaUri: "gs://schemas/image.yaml"}
- {kind: VertexAIDataset, metadata: {name: images, labels: {team: a}}, spec: *dataset, changes: [metadata.labels.team]}
- {kind: VertexAIEndpoint, metadata: {name: predict}, spec: {region: us-central1, displayName: Predict}}
- kind: VertexAIIndex
  metadata: {name: products}
  spec:
    region: us-central1
    displayName: Products
    metadata: {contentsDeltaUri: "gs://vectors/new", config: {dimensions: 2, algorithmConfig: {bruteForceConfig: {}}}}
