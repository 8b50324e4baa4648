format: 1
all:
  name: ${path | numbered}
resources:
  datasets:
    required: [displayName, metadataSchemaUri]
  endpoints:
    required: [displayName]
  indexes:
    required: [displayName]
    defaults:
      indexUpdateMethod: BATCH_UPDATE
      metadata?.config?.shardSize: SHARD_SIZE_MEDIUM
    created:
      metadataSchemaUri: gs://google-cloud-aiplatform/schema/matchingengine/metadata/nearest_neighbor_search_1.0.0.yaml
