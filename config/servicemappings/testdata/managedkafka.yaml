- kind: ManagedKafkaCluster
  metadata: {name: events}
  spec:
    location: us-central1
    capacityConfig: {vcpuCount: 3, memoryBytes: 3221225472}
    gcpConfig: {accessConfig: {networkConfigs: [{subnetworkRef: {external: projects/demo/regions/us-central1/subnetworks/default}}]}}
- {kind: ManagedKafkaTopic, metadata: {name: orders}, spec: &topic {location: us-central1, clusterRef: {name: events}, partitionCount: 2, replicationFactor: 3}}
- {kind: ManagedKafkaTopic, metadata: {name: orders}, spec: {<<: *topic, configs: {cleanup.policy: compact}}, changes: [spec.configs.cleanup.policy]}
