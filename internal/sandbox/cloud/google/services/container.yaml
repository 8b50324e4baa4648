format: 1
operation:
  operationType: ${method | replace '([a-z])([A-Z])' '${1}_$2' | upper}
  zone: ${path | after 'locations'}
  startTime: ${now}
  endTime: ${now}
  targetLink: https://container.googleapis.com/v1/${path}
all:
  audit: {resource: "${path | replace '/locations/([^/]+-[a-z]/)' '/zones/$1'}"}
  name: ${id}
  created:
    selfLink: https://container.googleapis.com/v1/${path}
    status: RUNNING
  # Work on a cluster excludes work on its pools, but two pools can change at once.
  busy:
    lock: ${path}
    fail:
      status: FAILED_PRECONDITION
      reason: failedPrecondition
      message: Cluster is running incompatible operation ${item}.
  failed:
    create: {status: ERROR, statusMessage: "${item}", conditions: [{message: "${item}"}]}
resources:
  clusters:
    guards: [labelFingerprint]
    defaults:
      network: default
      _host: ${self.network | after 'projects' | or project}
      initialClusterVersion: 1.34.1-gke.1000
      currentMasterVersion: ${self.initialClusterVersion}
      currentNodeVersion: ${self.initialClusterVersion}
      loggingService: logging.googleapis.com/kubernetes
      monitoringService: monitoring.googleapis.com/kubernetes
      clusterIpv4Cidr: 10.112.0.0/14
      servicesIpv4Cidr: 34.118.224.0/20
      locations: ["${parent | last | replace '(\\d)$' '$1-a'}"]
      addonsConfig: {}
      legacyAbac: {}
      masterAuth.clusterCaCertificate: ${'Certificate' | base64}
      masterAuth.clientCertificate: ${self.masterAuth.clientCertificateConfig.issueClientCertificate | then 'Certificate' | base64}
      releaseChannel.channel: REGULAR
      shieldedNodes.enabled: true
      networkConfig:
        network: ${self.network | last | prefix 'projects/' self._host '/global/networks/'}
        subnetwork: ${self.subnetwork | relative}
    created:
      id: ${64 | hex}
      location: ${parent | last}
      zone: ${parent | last}
      endpoint: ${'198.18.0.0/15' | address serial}
    computed:
      labelFingerprint: ${self.resourceLabels | hash}
    views:
      v1: &pools
        nodePools: ${'/nodePools' | prefix path | list}
        nodeConfig: ${this.nodePools | first | get 'config'}
      v1beta1: *pools
    after:
      create:
        - each: ${self.nodePools}
          create: {in: "${path}/nodePools", id: "${item.name}", body: "${item}", implicit: true}
        - unless: ${self.nodePools}
          create:
            in: ${path}/nodePools
            id: default-pool
            body: {initialNodeCount: "${self.initialNodeCount}", config: "${self.nodeConfig}"}
            implicit: true
    methods:
      # The request is a ClusterUpdate, whose desiredX replaces the field x, wherever that is.
      update:
        - each: ["${request.update | unprefix 'desired'}"]
          put: ${item}
          set:
            # These messages are updated member by member.
            addonsConfig: ${item.addonsConfig | over old.addonsConfig}
            controlPlaneEndpointsConfig: ${item.controlPlaneEndpointsConfig | over old.controlPlaneEndpointsConfig}
            monitoringConfig: ${item.monitoringConfig | over old.monitoringConfig}
            privateClusterConfig: ${item.privateClusterConfig | over old.privateClusterConfig}
            securityPostureConfig: ${item.securityPostureConfig | over old.securityPostureConfig}
            privateClusterConfig.enablePrivateEndpoint: ${item.enablePrivateEndpoint}
            autoscaling: ${item.clusterAutoscaling}
            currentMasterVersion: ${item.masterVersion}
            enableK8sBetaApis: ${item.k8sBetaApis}
            autopilot:
              clusterPolicyConfig: ${item.autopilotClusterPolicyConfig}
              privilegedAdmissionConfig: ${item.privilegedAdmissionConfig}
              workloadPolicyConfig: ${item.autopilotWorkloadPolicyConfig}
            ipAllocationPolicy:
              additionalIpRangesConfigs: ${item.additionalIpRangesConfig.additionalIpRangesConfigs}
              additionalPodRangesConfig: ${request.update.additionalPodRangesConfig}
              autoIpamConfig: ${item.autoIpamConfig}
              networkTierConfig: ${item.networkTierConfig}
              stackType: ${item.stackType}
            networkConfig:
              datapathProvider: ${item.datapathProvider}
              defaultEnablePrivateNodes: ${item.defaultEnablePrivateNodes}
              defaultSnatStatus: ${item.defaultSnatStatus}
              disableL4LbFirewallReconciliation: ${item.disableL4LbFirewallReconciliation}
              dnsConfig: ${item.dnsConfig}
              enableCiliumClusterwideNetworkPolicy: ${item.enableCiliumClusterwideNetworkPolicy}
              enableFqdnNetworkPolicy: ${item.enableFqdnNetworkPolicy}
              enableIntraNodeVisibility: ${item.intraNodeVisibilityConfig.enabled}
              enableL4ilbSubsetting: ${item.l4ilbSubsettingConfig.enabled}
              enableMultiNetworking: ${item.enableMultiNetworking}
              gatewayApiConfig: ${item.gatewayApiConfig}
              inTransitEncryptionConfig: ${item.inTransitEncryptionConfig}
              networkPerformanceConfig: ${item.networkPerformanceConfig}
              privateIpv6GoogleAccess: ${item.privateIpv6GoogleAccess}
              serviceExternalIpsConfig: ${item.serviceExternalIpsConfig}
            nodePoolAutoConfig:
              linuxNodeConfig: ${item.nodePoolAutoConfigLinuxNodeConfig}
              networkTags: ${item.nodePoolAutoConfigNetworkTags}
              nodeKubeletConfig: ${item.nodePoolAutoConfigKubeletConfig}
              resourceManagerTags: ${item.nodePoolAutoConfigResourceManagerTags}
            nodePoolDefaults.nodeConfigDefaults:
              containerdConfig: ${item.containerdConfig}
              gcfsConfig: ${item.gcfsConfig}
              loggingConfig: ${item.nodePoolLoggingConfig}
              nodeKubeletConfig: ${item.nodeKubeletConfig}
        - if: ${request.update.desiredIntraNodeVisibilityConfig | string}
          unless: ${request.update.desiredIntraNodeVisibilityConfig.enabled}
          unset: [networkConfig.enableIntraNodeVisibility]
        - if: ${request.update.desiredL4ilbSubsettingConfig | string}
          unless: ${request.update.desiredL4ilbSubsettingConfig.enabled}
          unset: [networkConfig.enableL4ilbSubsetting]
        - if: ${request.update.removedAdditionalPodRangesConfig}
          remove: {ipAllocationPolicy.additionalPodRangesConfig.podRangeNames: "${request.update.removedAdditionalPodRangesConfig.podRangeNames}"}
        - if: ${request.update.desiredNodePoolAutoscaling.maxNodeCount | above 0 | then request.update.desiredNodePoolAutoscaling.totalMaxNodeCount | above 0}
          fail: {message: Node pool autoscaling cannot have both per-zone and total limits.}
        - if: ${request.update.desiredNodePoolId}
          at: ${path}/nodePools/${request.update.desiredNodePoolId}
          set:
            autoscaling: ${request.update.desiredNodePoolAutoscaling}
            version: ${request.update.desiredNodeVersion}
            config.imageType: ${request.update.desiredImageType}
      setAddons:
        - set: {addonsConfig: "${request.addonsConfig | over old.addonsConfig}"}
      setLegacyAbac:
        - set: {legacyAbac.enabled: "${request.enabled | or false}"}
  nodePools:
    defaults:
      version: ${parent | fetch | get 'currentMasterVersion'}
      locations: ${parent | fetch | get 'locations'}
      management: {autoRepair: true, autoUpgrade: true}
      upgradeSettings: {maxSurge: 1, strategy: SURGE}
      config:
        machineType: e2-medium
        diskSizeGb: 100
        diskType: pd-balanced
        imageType: COS_CONTAINERD
        serviceAccount: default
    alwaysShown: [autoRepair, autoUpgrade]
    before:
      create:
        - if: ${self.autoscaling.maxNodeCount | above 0 | then self.autoscaling.totalMaxNodeCount | above 0}
          fail: {message: Node pool autoscaling cannot have both per-zone and total limits.}
    created:
      _group: projects/${project}/zones/${self.locations | first}/instanceGroupManagers/gke-${8 | hex}-grp
      instanceGroupUrls: ["${self._group | link}"]
    after:
      create:
        - create:
            in: //compute/${self._group | replace '/[^/]*$' ''}
            implicit: true
            body:
              name: ${self._group | last}
              targetSize: ${self.initialNodeCount | or 0}
              instanceGroup: ${self._group | replace 'instanceGroupManagers' 'instanceGroups' | link}
      delete:
        - delete: //compute/${self._group}
    methods:
      setSize:
        - at: //compute/${self._group}
          set: {targetSize: "${request.nodeCount | or 0}"}
      update:
        - set:
            version: ${request.nodeVersion | except '-'}
            locations: ${request.locations}
            upgradeSettings: ${request.upgradeSettings}
            networkConfig: ${request.nodeNetworkConfig | over old.networkConfig}
            nodeDrainConfig: ${request.nodeDrainConfig}
            queuedProvisioning: ${request.queuedProvisioning}
            config:
              accelerators: ${request.accelerators}
              bootDisk: ${request.bootDisk}
              confidentialNodes: ${request.confidentialNodes}
              containerdConfig: ${request.containerdConfig}
              fastSocket: ${request.fastSocket}
              flexStart: ${request.flexStart}
              gcfsConfig: ${request.gcfsConfig}
              gvnic: ${request.gvnic}
              loggingConfig: ${request.loggingConfig}
              maxRunDuration: ${request.maxRunDuration}
              resourceManagerTags: ${request.resourceManagerTags}
              storagePools: ${request.storagePools}
              windowsNodeConfig: ${request.windowsNodeConfig}
              machineType: ${request.machineType}
              diskSizeGb: ${request.diskSizeGb | then request.diskSizeGb | plus 0 | except 0}
              diskType: ${request.diskType}
              kubeletConfig: ${request.kubeletConfig}
              linuxNodeConfig: ${request.linuxNodeConfig}
              workloadMetadataConfig: ${request.workloadMetadataConfig}
              imageType: ${request.imageType}
              labels: ${request.labels.labels}
              resourceLabels: ${request.resourceLabels.labels}
              tags: ${request.tags.tags}
              taints: ${request.taints.taints}
        - if: ${request.taints | string}
          unless: ${request.taints.taints}
          unset: [config.taints]
        - if: ${request.labels | string}
          unless: ${request.labels.labels}
          unset: [config.labels]
        - if: ${request.resourceLabels | string}
          unless: ${request.resourceLabels.labels}
          unset: [config.resourceLabels]
        - if: ${request.tags | string}
          unless: ${request.tags.tags}
          unset: [config.tags]
