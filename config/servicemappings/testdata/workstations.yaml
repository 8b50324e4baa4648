- kind: WorkstationCluster
  metadata: {name: dev}
  spec:
    location: us-west1
    labels: [{key: team, value: a}]
    annotations: [{key: note, value: b}]
    networkRef: {external: projects/demo/global/networks/default}
    subnetworkRef: {external: projects/demo/regions/us-west1/subnetworks/default}
- {kind: WorkstationConfig, metadata: {name: code}, spec: {parentRef: {name: dev}, container: {env: [{name: EDITOR, value: vi}]}}}
- kind: WorkstationConfig
  metadata: {name: code}
  spec: {parentRef: {name: dev}, container: {env: [{name: EDITOR, value: ed}]}}
  changes: [spec.container.env.EDITOR]
- {kind: Workstation, metadata: {name: mine}, spec: {parentRef: {name: code}}}
