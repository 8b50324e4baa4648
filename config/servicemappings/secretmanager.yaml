apiVersion: pontoon.dev/v1alpha1
kind: ServiceMapping
metadata:
  name: secretmanager
spec:
  provider: {name: google}
  # The default quota is 600 reads and 600 writes a minute for each project.
  qps: 8
  resources:
    - kind: SecretManagerSecret
      type: google_secret_manager_secret
      id: projects/{{project}}/secrets/{{secret_id}}
      list:
        url: https://secretmanager.googleapis.com/v1/projects/{{project}}/secrets?pageSize=1000
        sweep: true
      fields:
        labels: {}
        tags: {unreadable: true}
        ttl: {unreadable: true}
        topics.name: {name: topicRef, ref: {kind: PubSubTopic, attribute: externalRef}}
        replication: {default: {auto: {}}}
        replication.auto: {aliases: {automatic: {type: boolean}}}
        replication.auto.customer_managed_encryption.kms_key_name:
          &key {name: kmsKeyRef, ref: {kind: KMSCryptoKey, attribute: externalRef}}
        replication.user_managed.replicas.customer_managed_encryption.kms_key_name: *key
      exclusive:
        - [replication.auto, replication.user_managed]
      status:
        observedState.versionAliases: {from: version_aliases}
      iam: {url: "https://secretmanager.googleapis.com/v1/{projects/*/secrets/*}", conditions: true}

    - kind: SecretManagerSecretVersion
      type: google_secret_manager_secret_version
      id: projects/{{project}}/secrets/{{secret}}/versions/{{name}}
      list:
        url: https://secretmanager.googleapis.com/v1/projects/{{project}}/secrets/{{secret}}/versions?filter=state!%3DDESTROYED
      fields:
        secret:
          ref: {kind: SecretManagerSecret, attribute: externalRef}
          forms: ["projects/{{project}}/secrets/{{secret}}", "{{secret}}"]
          required: false
        # A disabled version does not give its data.
        secret_data: {unreadable: true}
        is_secret_data_base64: {unreadable: true}
        deletion_policy: {local: true, default: DELETE}
      status:
        observedState.name: {from: name}
        observedState.createTime: {from: create_time}
        observedState.destroyTime: {from: destroy_time}
        observedState.scheduledDestroyTime: {from: scheduledDestroyTime, shape: string}
        observedState.clientSpecifiedPayloadChecksum: {from: clientSpecifiedPayloadChecksum, shape: boolean}
        observedState.customerManagedEncryption: {from: customerManagedEncryption, shape: &version {kmsKeyVersionName: string}}
        observedState.replicationStatus:
          from: replicationStatus
          shape:
            automatic: {customerManagedEncryption: *version}
            userManaged: {replicas: [{location: string, customerManagedEncryption: *version}]}
      laterSteps:
        - {does: enable or disable the version, redone: true}
