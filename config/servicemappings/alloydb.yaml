apiVersion: pontoon.dev/v1alpha1
kind: ServiceMapping
metadata:
  name: alloydb
spec:
  provider: {name: google}
  resources:
    - kind: AlloyDBCluster
      alsoServed: [v1alpha1]
      type: google_alloydb_cluster
      id: projects/{{project}}/locations/{{location}}/clusters/{{cluster_id}}
      list:
        url: https://alloydb.googleapis.com/v1/projects/{{project}}/locations/{{location}}/clusters
        scan: {location: ["-"]}
        sweep: true
      containers: {project: {ref: true}}
      fields:
        etag: {omit: true}
        # FORCE deletes the cluster's instances too.
        deletion_policy: {local: true, default: DEFAULT}
        skip_await_major_version_upgrade: {local: true, default: true}
        initial_user: {unreadable: true}
        network_config.network:
          ref: {kind: ComputeNetwork, attribute: externalRef}
          aliases:
            networkRef: {path: networkRef, ref: {kind: ComputeNetwork, attribute: externalRef}}
        encryption_config.kms_key_name: &key {ref: {kind: KMSCryptoKey, attribute: externalRef}}
        automated_backup_policy.encryption_config.kms_key_name: *key
        continuous_backup_config.encryption_config.kms_key_name: *key
        maintenance_update_policy.maintenance_windows.start_time.hours: {required: false, default: 0}
        restore_backup_source: {unreadable: true}
        restore_backup_source.backup_name: {ref: {kind: AlloyDBBackup, attribute: externalRef}}
        restore_continuous_backup_source: {unreadable: true}
        restore_continuous_backup_source.cluster: &cluster {ref: {kind: AlloyDBCluster, attribute: externalRef}}
        restore_backupdr_backup_source: {unreadable: true}
        restore_backupdr_pitr_source: {unreadable: true}
        secondary_config.primary_cluster_name: *cluster
      exclusive:
        - [automated_backup_policy.quantity_based_retention, automated_backup_policy.time_based_retention]
      status:
        databaseVersion: {from: database_version}
        observedState.databaseVersion: {from: database_version}
        observedState.clusterType: {from: cluster_type}
      health: {state: "self.?state", pending: [CREATING, BOOTSTRAPPING], failed: [FAILED, DELETING]}
      laterSteps:
        - {of: update, does: change each setting in a call of its own, redone: true}

    # The provider does not delete a secondary instance. It goes with its cluster,
    # which needs deletionPolicy FORCE.
    - kind: AlloyDBInstance
      alsoServed: [v1alpha1]
      type: google_alloydb_instance
      id: projects/{{project}}/locations/{{location}}/clusters/{{cluster}}/instances/{{instance_id}}
      list:
        url: https://alloydb.googleapis.com/v1/projects/{{project}}/locations/{{location}}/clusters/{{cluster}}/instances
        sweep: true
      containers: {}
      fields:
        cluster: *cluster
        display_name: {unreadable: true}
        instance_type:
          aliases:
            instanceTypeRef: {ref: {kind: AlloyDBCluster, attribute: cluster_type}}
        connection_pool_config.enabled: {required: false, default: false}
      unsupported:
        observabilityConfig: {assistiveExperiencesEnabled: boolean, enabled: boolean, maxQueryStringLength: integer, preserveComments: boolean, queryPlansPerMinute: integer, recordApplicationTags: boolean, trackActiveQueries: boolean, trackClientAddress: boolean, trackWaitEvents: boolean}
      status:
        observedState.connectionPoolConfig.poolerCount: {from: connection_pool_config.pooler_count}
        observedState.observabilityConfig: {from: observabilityConfig, shape: {trackWaitEventTypes: boolean}}
      health:
        state: >-
          self.?state.orValue('') == 'STOPPED' && want.?activation_policy.orValue('') == 'NEVER' ? '' : self.?state.orValue('')
        pending: [CREATING, BOOTSTRAPPING, STARTING]
        failed: [FAILED, STOPPED, DELETING]

    - kind: AlloyDBUser
      type: google_alloydb_user
      id: projects/{{project}}/locations/{{location}}/clusters/{{cluster}}/users/{{user_id}}
      list:
        url: https://alloydb.googleapis.com/v1/projects/{{project}}/locations/{{location}}/clusters/{{cluster}}/users
        madeByGoogle: postgres|alloydb.*
        sweep: true
      containers: {}
      fields:
        cluster: *cluster
        password: {unreadable: true, sendOnAdoption: true}

    - kind: AlloyDBBackup
      alsoServed: [v1alpha1]
      type: google_alloydb_backup
      id: projects/{{project}}/locations/{{location}}/backups/{{backup_id}}
      list:
        url: https://alloydb.googleapis.com/v1/projects/{{project}}/locations/{{location}}/backups
        scan: {location: ["-"]}
      containers: {project: {ref: true}}
      fields:
        cluster_name: *cluster
        encryption_config.kms_key_name:
          aliases: {kmsKeyNameRef: *key}
      health: {state: "self.?state", pending: [CREATING], failed: [FAILED]}
