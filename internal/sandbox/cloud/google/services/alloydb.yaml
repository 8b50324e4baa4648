format: 1
resources:
  clusters:
    defaults:
      clusterType: PRIMARY
      databaseVersion: POSTGRES_16
      subscriptionType: STANDARD
      continuousBackupConfig: {enabled: true, recoveryWindowDays: 14}
    alwaysShown: [enabled]
    created:
      state: READY
      encryptionInfo.encryptionType: ${self.encryptionConfig.kmsKeyName | then 'CUSTOMER_MANAGED_ENCRYPTION' | or 'GOOGLE_DEFAULT_ENCRYPTION'}
    needs: ["${self.secondaryConfig.primaryClusterName}"]
    before:
      delete:
        - if: ${'/instances' | prefix path | list}
          unless: ${query.force | is 'true' true}
          fail: {status: FAILED_PRECONDITION, message: "Resource '${path}' has nested resources. Set force to true to delete them too."}
    methods:
      upgrade:
        - set: {databaseVersion: "${request.version}"}
      createsecondary:
        - create: {in: "${collection}", id: "${query.clusterId}", body: "${request}"}
          reply: ${created}
        - {at: "${created.name}", set: {clusterType: SECONDARY}}
  instances:
    required: [instanceType]
    defaults:
      activationPolicy: ALWAYS
      availabilityType: REGIONAL
      machineConfig.cpuCount: 2
    created:
      state: READY
      ipAddress: ${'10.112.0.0/12' | address serial}
    methods:
      createsecondary:
        - create: {in: "${collection}", id: "${query.instanceId}", body: "${request}"}
          reply: ${created}
  backups:
    required: [clusterName]
    needs: ["${self.clusterName}"]
    defaults: {type: ON_DEMAND}
    created: {state: READY}
