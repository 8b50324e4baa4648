apiVersion: pontoon.dev/v1alpha1
kind: ServiceMapping
metadata:
  name: container
spec:
  provider: {name: google}
  resources:
    - kind: ContainerCluster
      type: google_container_cluster
      importWaitsFor: the cluster's running operation, such as an upgrade, to end
      id: projects/{{project}}/locations/{{location}}/clusters/{{name}}
      list:
        url: https://container.googleapis.com/v1/projects/{{project}}/locations/{{location}}/clusters
        scan: {location: ["-"]}
      labels: resource_labels
      fields:
        # What a cluster and a pool both say of their nodes.
        <<: &nodes
          location: {required: true}
          node_config.advanced_machine_features.threads_per_core: {default: 0}
          node_config.boot_disk_kms_key: {name: bootDiskKMSCryptoKeyRef, ref: {kind: KMSCryptoKey, attribute: externalRef}}
          node_config.host_maintenance_policy: {unreadable: true}
          node_config.metadata: {ignoreKeys: [disable-legacy-endpoints]}
          node_config.node_group: {ref: {kind: ComputeNodeGroup}}
          node_config.sandbox_config.type: {name: sandboxType, values: {gvisor: GVISOR}}
          node_config.service_account: {ref: {kind: IAMServiceAccount, attribute: email}}
          # The provider reports only the taints that its state already has, and GKE adds its own.
          node_config.taint: {unreadable: true, readFrom: effective_taints, key: key}
          node_config.windows_node_config.osversion: {name: osVersion}
          node_config.workload_metadata_config.mode:
            aliases:
              nodeMetadata: {values: {GKE_METADATA_SERVER: GKE_METADATA, EXPOSE: GCE_METADATA, UNSPECIFIED: MODE_UNSPECIFIED}}
          node_config.containerd_config.private_registry_access_config.enabled: {default: false}
          node_config.containerd_config.private_registry_access_config.certificate_authority_domain_config.fqdns: {required: false}
          node_config.containerd_config.private_registry_access_config.certificate_authority_domain_config.gcp_secret_manager_certificate_config:
            {required: false}
          node_config.containerd_config.private_registry_access_config.certificate_authority_domain_config.gcp_secret_manager_certificate_config.secret_uri:
            &secret {name: secretRef, ref: {kind: SecretManagerSecretVersion, attribute: name}, required: false}
          node_config.containerd_config.registry_hosts.server: {required: false}
          node_config.containerd_config.registry_hosts.hosts.host: {required: false}
          node_config.containerd_config.registry_hosts.hosts.ca.gcp_secret_manager_secret_uri: *secret
          node_config.containerd_config.registry_hosts.hosts.client.cert: {required: false}
          node_config.containerd_config.registry_hosts.hosts.client.cert.gcp_secret_manager_secret_uri: *secret
          node_config.containerd_config.registry_hosts.hosts.client.key.gcp_secret_manager_secret_uri: *secret
          node_config.containerd_config.registry_hosts.hosts.header.key: {required: false}
          node_config.containerd_config.registry_hosts.hosts.header.value: {required: false}
          node_config.containerd_config.writable_cgroups.enabled: {default: false}
        # Pools are ContainerNodePools. Declared here, they would delete those.
        node_pool: {omit: true}
        # Even false conflicts with Autopilot.
        remove_default_node_pool: {directive: true, values: {"false": null}}
        # This describes the default pool. Once that is gone, the provider reads
        # it from whichever pool comes first.
        node_config: {createOnlyIf: remove_default_node_pool}
        node_version: {yields: releaseChannel}
        initial_node_count: {yields: always}
        min_master_version: {unreadable: true}
        network: {ref: {kind: ComputeNetwork, attribute: externalRef}}
        subnetwork: {ref: {kind: ComputeSubnetwork, attribute: externalRef}}
        binary_authorization.evaluation_mode:
          aliases:
            enableBinaryAuthorization:
              path: enableBinaryAuthorization
              type: boolean
              fallback: true
              values: {"true": PROJECT_SINGLETON_POLICY_ENFORCE, "false": DISABLED}
        cluster_autoscaling.auto_provisioning_defaults.boot_disk_kms_key: {name: bootDiskKMSKeyRef, ref: {kind: KMSCryptoKey, attribute: externalRef}}
        cluster_autoscaling.auto_provisioning_defaults.service_account: {ref: {kind: IAMServiceAccount, attribute: email}}
        cluster_autoscaling.auto_provisioning_defaults.upgrade_settings.blue_green_settings.standard_rollout_policy.batch_percentage:
          {type: number}
        cluster_autoscaling.default_compute_class_enabled: {path: clusterAutoscaling.defaultComputeClassConfig.enabled}
        cluster_autoscaling.resource_limits.maximum: {required: false}
        ip_allocation_policy.additional_ip_ranges_config: {name: additionalIpRangesConfigs}
        ip_allocation_policy.additional_ip_ranges_config.subnetwork: {ref: {kind: ComputeSubnetwork, attribute: externalRef}}
        master_auth.client_certificate_config: {required: false}
        master_auth.client_key: {secret: true, type: string}
        monitoring_config.advanced_datapath_observability_config: {type: list}
        monitoring_config.advanced_datapath_observability_config.enable_relay:
          default: false
          aliases:
            relayMode: {type: string, values: {DISABLED: false, INTERNAL_VPC_LB: true}}
        notification_config.pubsub.topic: {ref: {kind: PubSubTopic, attribute: externalRef}}
        private_cluster_config.private_endpoint_subnetwork: {ref: {kind: ComputeSubnetwork, attribute: externalRef}}
        workload_identity_config.workload_pool: {aliases: {identityNamespace: {}}}
      unsupported:
        addonsConfig.istioConfig: {auth: string, disabled: boolean}
        addonsConfig.kalmConfig: {enabled: boolean}
        clusterTelemetry: {type: string}
        masterAuth.password: secret
        masterAuth.username: string
        nodeConfig.ephemeralStorageConfig: {localSsdCount: integer}
        podSecurityPolicyConfig: {enabled: boolean}
        protectConfig: {workloadConfig: {auditMode: string}, workloadVulnerabilityMode: string}
      inert:
        # Autopilot always provisions nodes, and the provider refuses to be told so.
        clusterAutoscaling.enabled: true
        addonsConfig.istioConfig: {disabled: true}
        addonsConfig.kalmConfig: {enabled: false}
        clusterTelemetry: {type: ENABLED}
        masterAuth.username: ""
        podSecurityPolicyConfig: {enabled: false}
      status:
        observedState.controlPlaneEndpointsConfig.dnsEndpointConfig.endpoint:
          {from: control_plane_endpoints_config.dns_endpoint_config.endpoint}
        observedState.masterAuth.clientCertificate: {from: master_auth.client_certificate}
        observedState.masterAuth.clusterCaCertificate: {from: master_auth.cluster_ca_certificate}
        observedState.privateClusterConfig.privateEndpoint: {from: private_cluster_config.private_endpoint}
        observedState.privateClusterConfig.publicEndpoint: {from: private_cluster_config.public_endpoint}
      health:
        url: "https://container.googleapis.com/v1/{{+externalRef}}"
        state: "self.?status"
        pending: [PROVISIONING]
        failed: [ERROR, DEGRADED, STOPPING]
        message: "self.?conditions[?0].message.or(self.?statusMessage)"
      laterSteps:
        - when: want.?remove_default_node_pool.orValue(false) && self.?node_pool.orValue([]).exists(p, p.name == 'default-pool')
          does: delete the node pool default-pool
        - {does: apply the settings that only an update takes, redone: true}
        - {of: update, does: change each setting in a call of its own, redone: true}

    - kind: ContainerNodePool
      type: google_container_node_pool
      importWaitsFor: the node pool's running operation, such as an upgrade, to end
      id: projects/{{project}}/locations/{{location}}/clusters/{{cluster}}/nodePools/{{name}}
      import: "{{project}}/{{location}}/{{cluster}}/{{name}}"
      list:
        url: https://container.googleapis.com/v1/projects/{{project}}/locations/{{location}}/clusters/{{cluster}}/nodePools
      fields:
        <<: *nodes
        cluster: {ref: {kind: ContainerCluster}}
        # Resizing a pool changes what Google reports as its initial count.
        initial_node_count: {yields: always}
        node_count: {yields: autoscaling}
        version: {yields: management.autoUpgrade}
        management.auto_repair: {default: false}
        management.auto_upgrade: {default: false}
        network_config.additional_node_network_configs.network: {ref: {kind: ComputeNetwork, attribute: externalRef}}
        network_config.additional_node_network_configs.subnetwork: {ref: {kind: ComputeSubnetwork, attribute: externalRef}}
        network_config.additional_pod_network_configs.subnetwork: {ref: {kind: ComputeSubnetwork, attribute: externalRef}}
        network_config.create_pod_range: {unreadable: true}
        network_config.subnetwork: {ref: {kind: ComputeSubnetwork, attribute: externalRef}}
        placement_policy.policy_name: {ref: {kind: ComputeResourcePolicy}}
        queued_provisioning.enabled: {default: false}
        upgrade_settings.blue_green_settings.standard_rollout_policy.batch_percentage: {type: number}
        autoscaling: {compare: emptyIsUnset}
      unsupported:
        nodeConfig.ephemeralStorageConfig: {localSsdCount: integer}
      status:
        observedState.nodeConfig.taint: {from: node_config.effective_taints}
        observedState.version: {from: version}
      health:
        url: "https://container.googleapis.com/v1/{{+externalRef}}"
        state: "self.?status"
        pending: [PROVISIONING]
        failed: [ERROR, RUNNING_WITH_ERROR, STOPPING]
        message: "self.?conditions[?0].message.or(self.?statusMessage)"
      laterSteps:
        - {of: update, does: change each setting in a call of its own, redone: true}
      exclusive:
        - [autoscaling.min_node_count, autoscaling.total_min_node_count]
        - [autoscaling.min_node_count, autoscaling.total_max_node_count]
        - [autoscaling.max_node_count, autoscaling.total_min_node_count]
        - [autoscaling.max_node_count, autoscaling.total_max_node_count]
