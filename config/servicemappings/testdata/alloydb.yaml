- kind: AlloyDBCluster
  metadata: {name: orders}
  spec: &cluster
    location: us-central1
    networkRef: {external: projects/demo/global/networks/default}
    initialUser: {user: postgres, password: {value: first}}
    automatedBackupPolicy: {enabled: true, quantityBasedRetention: {count: 3}, weeklySchedule: {daysOfWeek: [MONDAY], startTimes: [{hours: 2}]}}
- {kind: AlloyDBCluster, metadata: {name: orders}, spec: {<<: *cluster, displayName: Orders}, changes: [spec.displayName]}
- {kind: AlloyDBInstance, metadata: {name: main}, spec: {clusterRef: {name: orders}, instanceTypeRef: {name: orders}, displayName: Main}}
- kind: AlloyDBInstance
  metadata: {name: main}
  spec: {clusterRef: {name: orders}, instanceType: PRIMARY, displayName: Main, machineConfig: {cpuCount: 4}}
  changes: [spec.machineConfig.cpuCount]
- {kind: AlloyDBUser, metadata: {name: app}, spec: {clusterRef: {name: orders}, userType: ALLOYDB_BUILT_IN, password: {value: one}}}
- kind: AlloyDBUser
  metadata: {name: app}
  spec: {clusterRef: {name: orders}, userType: ALLOYDB_BUILT_IN, password: {value: two}}
  changes: [spec.password]
- {kind: AlloyDBBackup, metadata: {name: monday}, spec: {location: us-central1, clusterNameRef: {name: orders}}}
- {kind: AlloyDBCluster, metadata: {name: orders}, edit: {}, adopt: true}
- {kind: AlloyDBCluster, metadata: {name: orders}, edit: {continuousBackupConfig: {recoveryWindowDays: 35}}, changes: [spec.continuousBackupConfig.recoveryWindowDays]}
- {kind: AlloyDBCluster, metadata: {name: orders}, delete: true, refused: has nested resources}
