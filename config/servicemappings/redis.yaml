apiVersion: pontoon.dev/v1alpha1
kind: ServiceMapping
metadata:
  name: redis
spec:
  provider: {name: google}
  resources:
    - kind: RedisInstance
      type: google_redis_instance
      id: projects/{{project}}/locations/{{region}}/instances/{{name}}
      list:
        url: https://redis.googleapis.com/v1/projects/{{project}}/locations/{{region}}/instances
        scan: {region: ["-"]}
      fields:
        region: {required: true}
        authorized_network: {ref: {kind: ComputeNetwork, attribute: externalRef}}
        customer_managed_key: {ref: {kind: KMSCryptoKey, attribute: externalRef}}
        # Google returns the range that it took, where this may name an allocation.
        reserved_ip_range: {unreadable: true, readFrom: effective_reserved_ip_range}
      # Only the server sets these.
      ignored:
        authString: string
        maintenanceSchedule: [{endTime: string, scheduleDeadlineTime: string, startTime: string}]
      status:
        observedState.authString: {from: auth_string}
      health: {url: "https://redis.googleapis.com/v1/{{+externalRef}}", state: "self.?state", pending: [CREATING]}
      laterSteps:
        - {of: update, does: change each setting in a call of its own, redone: true}

    - kind: RedisCluster
      type: google_redis_cluster
      alsoServed: [v1alpha1]
      observedState: true
      id: projects/{{project}}/locations/{{region}}/clusters/{{name}}
      list:
        url: https://redis.googleapis.com/v1/projects/{{project}}/locations/{{region}}/clusters
        scan: {region: ["-"]}
      containers:
        project: {ref: true}
      fields:
        region: {name: location, required: true}
        shard_count: {required: false}
        deletion_protection_enabled: {default: false}
        kms_key: {ref: {kind: KMSCryptoKey, attribute: externalRef}}
        psc_configs: {unreadable: true}
        psc_configs.network: {ref: {kind: ComputeNetwork, attribute: externalRef}}
        gcs_source: {createOnly: true}
        managed_backup_source: {createOnly: true}
        automated_backup_config.fixed_frequency_schedule: {required: false}
        automated_backup_config.fixed_frequency_schedule.start_time: {required: false}
        automated_backup_config.fixed_frequency_schedule.start_time.hours: {default: 0}
        automated_backup_config.retention: {required: false}
        cross_cluster_replication_config.primary_cluster.cluster: &cluster {ref: {kind: RedisCluster, attribute: externalRef}}
        cross_cluster_replication_config.secondary_clusters.cluster: *cluster
        cross_cluster_replication_config.membership: {single: true}
        cross_cluster_replication_config.membership.primary_cluster: {single: true}
        maintenance_policy.weekly_maintenance_window.day: {required: false}
        maintenance_policy.weekly_maintenance_window.start_time: {required: false}
        discovery_endpoints.psc_config: {single: true}
        maintenance_schedule: {single: true}
        precise_size_gb: {type: number}
        psc_connections.project_id: {name: projectID}
        psc_connections.psc_connection_id: {name: pscConnectionID}
        state_info: {single: true}
        state_info.update_info: {single: true}
      unsupported:
        automatedBackupConfig.fixedFrequencySchedule.startTime.minutes: integer
        automatedBackupConfig.fixedFrequencySchedule.startTime.nanos: integer
        automatedBackupConfig.fixedFrequencySchedule.startTime.seconds: integer
        automatedBackupConfig.automatedBackupMode: string
      inert:
        automatedBackupConfig.automatedBackupMode: ENABLED
        automatedBackupConfig.fixedFrequencySchedule.startTime.minutes: 0
        automatedBackupConfig.fixedFrequencySchedule.startTime.nanos: 0
        automatedBackupConfig.fixedFrequencySchedule.startTime.seconds: 0
      status:
        observedState.crossClusterReplicationConfig: {from: cross_cluster_replication_config}
        observedState.maintenancePolicy.createTime: {from: maintenance_policy.create_time}
        observedState.maintenancePolicy.updateTime: {from: maintenance_policy.update_time}
        observedState.pscConnections.serviceAttachment: {shape: string}
        observedState.encryptionInfo:
          from: encryptionInfo
          shape: {encryptionType: string, kmsKeyPrimaryState: string, kmsKeyVersions: [string], lastUpdateTime: string}
      health: {state: "self.?state", pending: [CREATING], failed: [DELETING]}
