# The provider reaches Bigtable's other kinds over gRPC, which the local cloud lacks.
- kind: BigtableAppProfile
  metadata: {name: batch}
  spec: {instanceRef: {external: projects/demo/instances/tables}, multiClusterRoutingUseAny: true}
  given:
    - {url: bigtableadmin.googleapis.com/v2/projects/demo/instances, body: {instanceId: tables, instance: {displayName: Tables}}}
