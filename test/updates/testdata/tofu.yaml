# Edits that Pontoon and OpenTofu must send alike, with the same provider.
cluster:
  objects: [{kind: ContainerCluster, metadata: {name: main}, spec: {location: us-east1-b, initialNodeCount: 1}}]
  edit: {verticalPodAutoscaling: {enabled: true}}
firewall:
  objects:
    - kind: ComputeFirewall
      metadata: {name: ssh}
      spec: {networkRef: {external: default}, allow: [{protocol: tcp, ports: ["22"]}], sourceRanges: [10.0.0.0/8]}
  edit: {sourceRanges: [10.1.0.0/16], disabled: true}
backend:
  objects: [{kind: ComputeBackendService, metadata: {name: web}, spec: {location: global, timeoutSec: 10}}]
  edit: {timeoutSec: 20}
topic:
  objects: [{kind: PubSubTopic, metadata: {name: orders, labels: {team: shop}}, spec: {messageRetentionDuration: 86400s}}]
  edit: {messageRetentionDuration: null}
bucket:
  objects: [{kind: StorageBucket, metadata: {name: logs}, spec: {location: US}}]
  edit: {versioning: {enabled: true}, lifecycleRule: [{action: {type: Delete}, condition: {age: 7}}]}
dataset:
  objects: [{kind: BigQueryDataset, metadata: {name: sales}, spec: {location: US, description: Sales}}]
  edit: {description: ""}
database:
  objects:
    - {kind: SQLInstance, metadata: {name: main}, spec: {databaseVersion: POSTGRES_16, region: us-central1, settings: {tier: db-f1-micro}}}
  edit: {settings: {databaseFlags: [{name: max_connections, value: "50"}]}}
cache:
  objects: [{kind: RedisInstance, metadata: {name: cache}, spec: {region: us-east1, memorySizeGb: 1}}]
  edit: {memorySizeGb: 2}
