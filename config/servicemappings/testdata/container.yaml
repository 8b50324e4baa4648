- kind: ContainerCluster
  metadata: {name: main, labels: {team: a}, annotations: &bare {cnrm.cloud.google.com/remove-default-node-pool: "true"}}
  spec: &main
    location: us-east1-b
    initialNodeCount: 1
    minMasterVersion: "1.34"
    nodeConfig: {machineType: e2-small}
    enableBinaryAuthorization: true
    podSecurityPolicyConfig: {enabled: false}
    workloadIdentityConfig: {identityNamespace: demo.svc.id.goog}
- kind: ContainerNodePool
  metadata: {name: work}
  spec:
    location: us-east1-b
    clusterRef: {name: main}
    nodeCount: 2
    nodeConfig: {machineType: n2-standard-8, taint: [{key: a, value: b, effect: NO_SCHEDULE}]}
- kind: ContainerNodePool
  metadata: {name: work}
  spec:
    location: us-east1-b
    clusterRef: {name: main}
    nodeCount: 2
    nodeConfig: {machineType: n2-standard-8, taint: [{key: a, value: c, effect: NO_SCHEDULE}]}
  changes: [spec.nodeConfig.taint]
# The cluster now reads its nodeConfig from the pool, which is no change.
- {kind: ContainerCluster, metadata: {name: main, labels: {team: b}, annotations: *bare}, spec: *main, changes: [metadata.labels.team]}
- {kind: ContainerCluster, metadata: {name: auto}, spec: {location: us-east1, enableAutopilot: true}}
