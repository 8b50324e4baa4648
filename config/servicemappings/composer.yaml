apiVersion: pontoon.dev/v1alpha1
kind: ServiceMapping
metadata:
  name: composer
spec:
  provider: {name: google}
  resources:
    - kind: ComposerEnvironment
      alsoServed: [v1alpha1]
      type: google_composer_environment
      id: projects/{{project}}/locations/{{region}}/environments/{{name}}
      list:
        url: https://composer.googleapis.com/v1/projects/{{project}}/locations/{{region}}/environments
        scan: {region: [regions]}
        sweep: true
      containers: {project: {ref: true}}
      fields:
        labels: {}
        region: {name: location, required: true}
        storage_config.bucket: {ref: {kind: StorageBucket}, required: false}
        config.data_retention_config.airflow_metadata_retention_config: {single: true}
        config.data_retention_config.task_logs_retention_config: {single: true}
        config.encryption_config.kms_key_name: {name: kmsKeyRef, ref: {kind: KMSCryptoKey, attribute: externalRef}, required: false}
        config.maintenance_window.start_time: &optional {required: false}
        config.maintenance_window.end_time: *optional
        config.maintenance_window.recurrence: *optional
        config.master_authorized_networks_config.enabled: &off {default: false}
        config.master_authorized_networks_config.cidr_blocks.cidr_block: *optional
        config.recovery_config.scheduled_snapshots_config.enabled: *off
        config.software_config.cloud_data_lineage_integration.enabled: *off
        config.web_server_config.machine_type: *optional
        config.web_server_network_access_control.allowed_ip_range: {name: allowedIPRanges}
        config.web_server_network_access_control.allowed_ip_range.value: *optional

        config.node_config.zone: {name: location}
        config.node_config.disk_size_gb: {name: diskSizeGB}
        config.node_config.enable_ip_masq_agent: {name: enableIPMasqAgent}
        config.node_config.network: {ref: {kind: ComputeNetwork, attribute: externalRef}}
        config.node_config.subnetwork: {ref: {kind: ComputeSubnetwork, attribute: externalRef}}
        config.node_config.service_account: {ref: {kind: IAMServiceAccount, attribute: email}}
        config.node_config.composer_network_attachment: {ref: {kind: ComputeNetworkAttachment, attribute: externalRef}}
        config.node_config.composer_internal_ipv4_cidr_block: {name: composerInternalIPv4CIDRBlock}
        config.node_config.ip_allocation_policy.cluster_ipv4_cidr_block: {name: clusterIPV4CIDRBlock}
        config.node_config.ip_allocation_policy.services_ipv4_cidr_block: {name: servicesIPV4CIDRBlock}
        config.node_config.ip_allocation_policy.use_ip_aliases: {name: useIPAliases}

        # The provider has two attributes for Composer 3 and a block for the earlier
        # versions, and refuses either in the wrong version. The block's members are
        # placed one by one, so that it is sent only if one of them is set.
        config.enable_private_environment:
          path: config.privateEnvironmentConfig.enablePrivateEnvironment
          description: >-
            Makes a Composer 3 environment private. In Composer 1 and 2 leave it out:
            there, setting any of the network fields beside it makes the environment private.
        config.enable_private_builds_only: {path: config.privateEnvironmentConfig.enablePrivateBuildsOnly}
        config.private_environment_config: {name: privateBlock}
        config.private_environment_config.cloud_composer_connection_subnetwork:
          path: config.privateEnvironmentConfig.cloudComposerConnectionSubnetworkRef
          ref: {kind: ComputeSubnetwork, attribute: externalRef}
        config.private_environment_config.cloud_composer_network_ipv4_cidr_block:
          path: config.privateEnvironmentConfig.cloudComposerNetworkIPv4CIDRBlock
        config.private_environment_config.cloud_sql_ipv4_cidr_block:
          path: config.privateEnvironmentConfig.cloudSQLIPv4CIDRBlock
        config.private_environment_config.web_server_ipv4_cidr_block:
          path: config.privateEnvironmentConfig.webServerIPv4CIDRBlock
        config.private_environment_config.enable_privately_used_public_ips:
          path: config.privateEnvironmentConfig.enablePrivatelyUsedPublicIPs
        config.private_environment_config.connection_type:
          path: config.privateEnvironmentConfig.networkingConfig.connectionType
        config.private_environment_config.master_ipv4_cidr_block:
          path: config.privateEnvironmentConfig.privateClusterConfig.masterIPV4CIDRBlock
        config.private_environment_config.enable_private_endpoint:
          path: config.privateEnvironmentConfig.privateClusterConfig.enablePrivateEndpoint
          default: false

        config.workloads_config.dag_processor.cpu: &cpu {type: string, required: false}
        config.workloads_config.dag_processor.memory_gb: &memory {name: memoryGB, type: string, required: false}
        config.workloads_config.dag_processor.storage_gb: &storage {name: storageGB, type: string}
        config.workloads_config.scheduler.cpu: *cpu
        config.workloads_config.scheduler.memory_gb: *memory
        config.workloads_config.scheduler.storage_gb: *storage
        config.workloads_config.triggerer.count: *optional
        config.workloads_config.triggerer.cpu: *cpu
        config.workloads_config.triggerer.memory_gb: *memory
        config.workloads_config.web_server.cpu: *cpu
        config.workloads_config.web_server.memory_gb: *memory
        config.workloads_config.web_server.storage_gb: *storage
        config.workloads_config.worker.cpu: *cpu
        config.workloads_config.worker.memory_gb: *memory
        config.workloads_config.worker.storage_gb: *storage
      status:
        observedState.config.airflowURI: {from: config.airflow_uri}
        observedState.config.dagGCSPrefix: {from: config.dag_gcs_prefix}
        observedState.config.gkeCluster: {from: config.gke_cluster}
        observedState.config.airflowBYOIDURI: {from: config.airflowByoidUri, shape: string}
        observedState.config.privateEnvironmentConfig: {from: config.privateEnvironmentConfig, shape: {cloudComposerNetworkIPv4ReservedRange: string, privateClusterConfig: {masterIPV4ReservedRange: string}, webServerIPv4ReservedRange: string}}
        observedState.createTime: {from: createTime, shape: string}
        observedState.state: {from: state, shape: string}
        observedState.updateTime: {from: updateTime, shape: string}
        observedState.uuid: {from: uuid, shape: string}
      health:
        url: "https://composer.googleapis.com/v1/{{+externalRef}}"
        state: "self.?state"
        pending: [CREATING]
        failed: [ERROR, DELETING]
      laterSteps:
        - {does: install the PyPI packages, redone: true}
        - {of: update, does: change each setting in a call of its own, redone: true}
