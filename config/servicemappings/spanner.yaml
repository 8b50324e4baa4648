apiVersion: pontoon.dev/v1alpha1
kind: ServiceMapping
metadata:
  name: spanner
spec:
  provider: {name: google}
  resources:
    - kind: SpannerInstance
      type: google_spanner_instance
      id: projects/{{project}}/instances/{{name}}
      list:
        url: https://spanner.googleapis.com/v1/projects/{{project}}/instances
        sweep: true
      fields:
        force_destroy: {directive: true}
        labels: {}
        # With no size given, this gets one node.
        instance_type: {default: PROVISIONED}
        num_nodes: {yields: autoscalingConfig}
        processing_units: {yields: autoscalingConfig}
      exclusive:
        - [num_nodes, processing_units]
      status:
        observedState.numNodes: {from: num_nodes}
        observedState.processingUnits: {from: processing_units}
      iam: {url: "https://spanner.googleapis.com/v1/{projects/*/instances/*}", style: post}
      health: {state: "self.?state", pending: [CREATING]}

    - kind: SpannerDatabase
      type: google_spanner_database
      id: projects/{{project}}/instances/{{instance}}/databases/{{name}}
      list:
        url: https://spanner.googleapis.com/v1/projects/{{project}}/instances/{{instance}}/databases
        sweep: true
      fields:
        instance: {ref: {kind: SpannerInstance}}
        ddl: {unreadable: true, appendOnly: true}
        default_time_zone: {unreadable: true, noUpdate: true}
        encryption_config.kms_key_name: &key {name: kmsKeyRef, ref: {kind: KMSCryptoKey, attribute: externalRef}}
        encryption_config.kms_key_names: {unreadable: true}
      iam: {url: "https://spanner.googleapis.com/v1/{projects/*/instances/*/databases/*}", style: post, conditions: true}
      health: {state: "self.?state", pending: [CREATING]}
      laterSteps:
        - when: has(want.ddl) && want.?database_dialect.orValue('') == 'POSTGRESQL'
          does: run the statements in spec.ddl
        - {does: set the retention period and drop protection, redone: true}
        - {of: update, does: change each setting in a call of its own, redone: true}

    - kind: SpannerBackupSchedule
      type: google_spanner_backup_schedule
      alsoServed: [v1alpha1]
      observedState: true
      id: projects/{{project}}/instances/{{instance}}/databases/{{database}}/backupSchedules/{{name}}
      list:
        url: https://spanner.googleapis.com/v1/projects/{{project}}/instances/{{instance}}/databases/{{database}}/backupSchedules
        sweep: true
      fields:
        instance: {omit: true}
        database: {name: spannerDatabaseRef, ref: {kind: SpannerDatabase}, required: false}
        encryption_config.encryption_type: {required: false}
        encryption_config.kms_key_name: *key
        encryption_config.kms_key_names: {name: kmsKeyRefs, ref: {kind: KMSCryptoKey, attribute: externalRef}}
        retention_duration: {required: false}
      status:
        observedState.cronSpec: {from: spec.cronSpec, shape: {creationWindow: string, timeZone: string}}
        observedState.updateTime: {from: updateTime, shape: string}
