- kind: MemcacheInstance
  metadata: {name: cache}
  spec: {region: us-central1, nodeCount: 1, nodeConfig: {cpuCount: 1, memorySizeMb: 1024}, networkRef: {external: projects/demo/global/networks/default}}
- kind: MemcacheInstance
  metadata: {name: cache}
  spec: {region: us-central1, nodeCount: 2, nodeConfig: {cpuCount: 1, memorySizeMb: 1024}}
  changes: [spec.nodeCount]
