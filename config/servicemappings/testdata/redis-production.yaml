- kind: RedisInstance
  metadata: {name: sessions}
  spec:
    region: europe-west1
    tier: STANDARD_HA
    memorySizeGb: 5
    redisVersion: REDIS_6_X
    authEnabled: true
    transitEncryptionMode: SERVER_AUTHENTICATION
    connectMode: PRIVATE_SERVICE_ACCESS
    authorizedNetworkRef: {external: projects/PROJECT-ID/global/networks/default}
    readReplicasMode: READ_REPLICAS_ENABLED
    replicaCount: 2
    redisConfigs: {maxmemory-policy: allkeys-lru}
    persistenceConfig: {persistenceMode: RDB, rdbSnapshotPeriod: SIX_HOURS}
    maintenancePolicy: {weeklyMaintenanceWindow: [{day: SUNDAY, startTime: {hours: 0, minutes: 0}}]}
- {kind: RedisInstance, metadata: {name: sessions}, edit: {}, adopt: true}
# Writing down the range that Google chose is no change.
- {kind: RedisInstance, metadata: {name: sessions}, edit: {reservedIpRange: 10.96.0.0/29}}
- {kind: RedisInstance, metadata: {name: sessions}, edit: {redisVersion: REDIS_7_2, replicaCount: 3}, changes: [spec.redisVersion, spec.replicaCount]}
- {kind: RedisInstance, metadata: {name: sessions}, edit: {redisVersion: REDIS_7_0}, refused: "needs a new resource: spec.redisVersion"}
- {kind: RedisInstance, metadata: {name: sessions}, adopt: true, spec: {region: europe-west1, memorySizeGb: 6}, changes: [spec.memorySizeGb]}
