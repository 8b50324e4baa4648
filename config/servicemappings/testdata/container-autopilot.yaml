- kind: ContainerCluster
  metadata: {name: pilot}
  spec:
    location: us-east1
    enableAutopilot: true
    allowNetAdmin: false
    releaseChannel: {channel: REGULAR}
    ipAllocationPolicy: {}
    masterAuthorizedNetworksConfig: {}
    privateClusterConfig: {enablePrivateNodes: true}
    databaseEncryption: {state: ENCRYPTED, keyName: projects/demo/locations/us-east1/keyRings/gke/cryptoKeys/etcd}
    clusterAutoscaling: {autoProvisioningDefaults: {serviceAccountRef: {external: nodes@demo.iam.gserviceaccount.com}}}
    nodePoolAutoConfig: {networkTags: {tags: [gke]}}
    notificationConfig: {pubsub: {enabled: true, topicRef: {external: projects/demo/topics/upgrades}}}
    securityPostureConfig: {mode: BASIC}
    authenticatorGroupsConfig: {securityGroup: gke-security-groups@example.com}
- {kind: ContainerCluster, metadata: {name: pilot}, edit: {releaseChannel: {channel: STABLE}}, adopt: true, changes: [spec.releaseChannel.channel]}
# An older cluster, which keeps its default pool and provisions others itself.
- kind: ContainerCluster
  metadata: {name: classic}
  spec:
    location: us-east1-b
    initialNodeCount: 3
    loggingService: logging.googleapis.com/kubernetes
    monitoringService: monitoring.googleapis.com/kubernetes
    defaultMaxPodsPerNode: 32
    networkingMode: VPC_NATIVE
    ipAllocationPolicy: {clusterIpv4CidrBlock: 10.8.0.0/14}
    networkPolicy: {enabled: true, provider: CALICO}
    addonsConfig: {networkPolicyConfig: {disabled: false}, istioConfig: {disabled: true}}
    nodeConfig: {machineType: e2-standard-4, oauthScopes: [https://www.googleapis.com/auth/cloud-platform], taint: [{key: system, value: "", effect: NO_SCHEDULE}]}
    clusterAutoscaling:
      enabled: true
      resourceLimits: [{resourceType: cpu, minimum: 1, maximum: 100}, {resourceType: memory, maximum: 400}]
    maintenancePolicy:
      recurringWindow: {startTime: "2026-01-03T02:00:00Z", endTime: "2026-01-03T10:00:00Z", recurrence: FREQ=DAILY}
      maintenanceExclusion: [{exclusionName: sale, startTime: "2027-11-20T00:00:00Z", endTime: "2027-12-01T00:00:00Z", exclusionOptions: {scope: NO_UPGRADES}}]
- kind: ContainerNodePool
  metadata: {name: gpu}
  spec:
    location: us-east1-b
    clusterRef: {external: projects/PROJECT-ID/locations/us-east1-b/clusters/classic}
    nodeCount: 0
    autoscaling: {totalMinNodeCount: 0, totalMaxNodeCount: 4, locationPolicy: ANY}
    nodeConfig:
      machineType: g2-standard-8
      guestAccelerator: [{type: nvidia-l4, count: 1, gpuDriverInstallationConfig: {gpuDriverVersion: LATEST}}]
      taint: [&team {key: team, value: ml, effect: NO_SCHEDULE}]
      resourceLabels: {team: ml}
      gcfsConfig: {enabled: true}
# What GKE adds to a pool is no drift. The provider caches pools for a while, so an edit makes it look.
- kind: ContainerNodePool
  metadata: {name: gpu}
  given:
    - method: PATCH
      url: container.googleapis.com/v1/projects/PROJECT-ID/locations/us-east1-b/clusters/classic/nodePools/gpu
      body:
        config:
          taints: [{key: nvidia.com/gpu, value: present, effect: NO_SCHEDULE}, *team]
          resourceLabels: {goog-gke-accelerator-type: nvidia-l4, goog-gke-node-pool-provisioning-model: on-demand}
          metadata: {disable-legacy-endpoints: "true"}
  edit: {nodeConfig: {diskSizeGb: 50}}
  changes: [spec.nodeConfig.diskSizeGb]
- {kind: ContainerCluster, metadata: {name: classic}, edit: {}, adopt: true}
- {kind: ContainerCluster, metadata: {name: classic}, edit: {maintenancePolicy: {maintenanceExclusion: []}}, changes: [spec.maintenancePolicy.maintenanceExclusion]}
