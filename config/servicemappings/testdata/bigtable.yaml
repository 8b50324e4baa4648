- kind: BigtableInstance
  metadata: {name: metrics, labels: {env: prod}}
  spec:
    displayName: Metrics
    instanceType: PRODUCTION
    cluster:
      - &east {clusterId: metrics-east, zone: us-east1-b, numNodes: 3}
      - &west {clusterId: metrics-west, zone: us-west1-a, autoscalingConfig: {minNodes: 1, maxNodes: 5, cpuTarget: 60}}
- {kind: BigtableInstance, metadata: {name: metrics}, edit: {cluster: [*west, *east]}, adopt: true}
# Nodes that an outsider added stay, through another edit too.
- kind: BigtableInstance
  metadata: {name: metrics}
  given: [{method: PATCH, url: &url bigtableadmin.googleapis.com/v2/projects/PROJECT-ID/instances/metrics/clusters/metrics-east, body: {serveNodes: 6}}]
  edit: {displayName: All metrics}
  changes: [spec.displayName]
  cloud: {*url : {serveNodes: 6}}
- kind: BigtableInstance
  metadata: {name: metrics}
  edit: {cluster: [{clusterId: metrics-east, zone: us-east1-b, numNodes: 4}, *west]}
  changes: [spec.cluster]
  cloud: {*url : {serveNodes: 4}}
- {kind: BigtableInstance, metadata: {name: metrics}, edit: {cluster: [{clusterId: metrics-east, zone: us-east1-b, storageType: HDD}, *west]}, refused: needs a new resource}
- kind: BigtableTable
  metadata: {name: points}
  spec: {instanceRef: {name: metrics}, splitKeys: [m], deletionProtection: PROTECTED, columnFamily: [{family: raw}, {family: hourly}]}
- {kind: BigtableTable, metadata: {name: points}, edit: {}, adopt: true}
- {kind: BigtableTable, metadata: {name: points}, delete: true, refused: protected against deletion}
- kind: BigtableTable
  metadata: {name: points}
  edit: {deletionProtection: UNPROTECTED, columnFamily: [{family: daily}, {family: raw}, {family: hourly}]}
  changes: [spec.columnFamily, spec.deletionProtection]
# Leaving a family out does not drop it.
- {kind: BigtableTable, metadata: {name: points}, edit: {columnFamily: [{family: raw}]}}
- {kind: BigtableTable, metadata: {name: points}, edit: {changeStreamRetention: 24h}, changes: [spec.changeStreamRetention]}
- {kind: BigtableTable, metadata: {name: points}, edit: {changeStreamRetention: "0"}, changes: [spec.changeStreamRetention]}
- {kind: BigtableGCPolicy, metadata: {name: raw}, spec: {instanceRef: {name: metrics}, tableRef: {name: points}, columnFamily: raw, maxAge: [{duration: 168h}]}}
- kind: BigtableGCPolicy
  metadata: {name: hourly}
  spec: {instanceRef: {name: metrics}, tableRef: {name: points}, columnFamily: hourly, gcRules: '{"rules": [{"max_version": 2}]}'}
- {kind: BigtableGCPolicy, metadata: {name: hourly}, edit: {gcRules: '{"rules": [{"max_version": 3}]}'}, changes: [spec.gcRules]}
- {kind: BigtableAppProfile, metadata: {name: near}, spec: {instanceRef: {name: metrics}, multiClusterRoutingUseAny: true, multiClusterRoutingClusterIds: [metrics-east]}}
- {kind: BigtableAppProfile, metadata: {name: batch}, spec: {instanceRef: {name: metrics}, multiClusterRoutingUseAny: true}}
- kind: BigtableAppProfile
  metadata: {name: batch}
  edit: {multiClusterRoutingUseAny: null, singleClusterRouting: {clusterId: metrics-east}}
  changes: [spec.multiClusterRoutingUseAny, spec.singleClusterRouting.clusterId]
- {kind: BigtableInstance, metadata: {name: metrics}, edit: {deletionProtection: true}}
- {kind: BigtableInstance, metadata: {name: metrics}, delete: true, refused: deletion_protection}
- {kind: BigtableInstance, metadata: {name: metrics}, edit: {deletionProtection: false}}
