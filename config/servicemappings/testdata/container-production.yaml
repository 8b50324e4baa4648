- kind: ContainerCluster
  metadata: {name: prod, labels: {env: prod}, annotations: {cnrm.cloud.google.com/remove-default-node-pool: "true"}}
  spec:
    location: europe-west1
    initialNodeCount: 1
    networkRef: {external: projects/PROJECT-ID/global/networks/default}
    subnetworkRef: {external: projects/PROJECT-ID/regions/europe-west1/subnetworks/default}
    networkingMode: VPC_NATIVE
    datapathProvider: ADVANCED_DATAPATH
    ipAllocationPolicy: {clusterSecondaryRangeName: pods, servicesSecondaryRangeName: services}
    releaseChannel: {channel: STABLE}
    privateClusterConfig: {enablePrivateNodes: true, enablePrivateEndpoint: false, masterIpv4CidrBlock: 172.16.0.0/28, masterGlobalAccessConfig: {enabled: true}}
    masterAuthorizedNetworksConfig: {cidrBlocks: [{cidrBlock: 203.0.113.0/24, displayName: office}]}
    masterAuth: {username: "", clientCertificateConfig: {issueClientCertificate: false}}
    workloadIdentityConfig: {workloadPool: PROJECT-ID.svc.id.goog}
    addonsConfig: {httpLoadBalancing: {disabled: false}, dnsCacheConfig: {enabled: true}, gcePersistentDiskCsiDriverConfig: {enabled: true}}
    loggingConfig: {enableComponents: [SYSTEM_COMPONENTS, WORKLOADS]}
    monitoringConfig: {enableComponents: [SYSTEM_COMPONENTS], managedPrometheus: {enabled: true}}
    maintenancePolicy: {dailyMaintenanceWindow: {startTime: "03:00"}}
    clusterAutoscaling: {enabled: false, autoscalingProfile: OPTIMIZE_UTILIZATION}
    verticalPodAutoscaling: {enabled: true}
    costManagementConfig: {enabled: true}
    gatewayApiConfig: {channel: CHANNEL_STANDARD}
    binaryAuthorization: {evaluationMode: DISABLED}
    networkPolicy: {enabled: false}
    enableShieldedNodes: true
- kind: ContainerNodePool
  metadata: {name: apps}
  spec:
    location: europe-west1
    clusterRef: {name: prod}
    initialNodeCount: 1
    nodeLocations: [europe-west1-b, europe-west1-c]
    autoscaling: {minNodeCount: 0, maxNodeCount: 10}
    management: {autoRepair: true, autoUpgrade: true}
    upgradeSettings: {maxSurge: 2, maxUnavailable: 0}
    maxPodsPerNode: 64
    nodeConfig:
      machineType: n2-standard-8
      diskSizeGb: 200
      diskType: pd-ssd
      spot: true
      serviceAccountRef: {external: nodes@PROJECT-ID.iam.gserviceaccount.com}
      oauthScopes: [https://www.googleapis.com/auth/cloud-platform]
      labels: {pool: apps}
      tags: [gke]
      metadata: {disable-legacy-endpoints: "true"}
      taint: [{key: spot, value: "true", effect: NO_SCHEDULE}]
      shieldedInstanceConfig: {enableSecureBoot: true}
      workloadMetadataConfig: {nodeMetadata: GKE_METADATA_SERVER}
      kubeletConfig: {cpuManagerPolicy: static}
      linuxNodeConfig: {sysctls: {net.core.somaxconn: "4096"}}
- {kind: ContainerCluster, metadata: {name: prod}, edit: {}, adopt: true}
- {kind: ContainerNodePool, metadata: {name: apps}, edit: {}, adopt: true}
# What the autoscaler and an automatic upgrade did is no drift.
- kind: ContainerNodePool
  metadata: {name: apps}
  given:
    - method: PATCH
      url: &apps container.googleapis.com/v1/projects/PROJECT-ID/locations/europe-west1/clusters/prod/nodePools/apps
      body: {initialNodeCount: 7, version: 1.35.0-gke.100}
  edit: {autoscaling: {maxNodeCount: 20}}
  changes: [spec.autoscaling.maxNodeCount]
- kind: ContainerNodePool
  metadata: {name: apps}
  edit: {nodeConfig: {machineType: n2-standard-16, diskSizeGb: 300, labels: {tier: web}}}
  changes: [spec.nodeConfig.diskSizeGb, spec.nodeConfig.labels.tier, spec.nodeConfig.machineType]
  cloud: {*apps : {version: 1.35.0-gke.100, config: {diskSizeGb: 300, taints: [{key: spot}]}}}
- {kind: ContainerNodePool, metadata: {name: apps}, edit: {nodeConfig: {taint: []}}, changes: [spec.nodeConfig.taint], cloud: {*apps : {config: {taints: []}}}}
# A taint that a pool lacks is added, on adoption too.
- kind: ContainerNodePool
  metadata: {name: apps}
  adopt: true
  edit: {nodeConfig: {taint: [{key: team, value: web, effect: NO_EXECUTE}]}}
  changes: [spec.nodeConfig.taint]
- {kind: ContainerNodePool, metadata: {name: apps}, edit: {nodeConfig: {spot: false}}, refused: "needs a new resource: spec.nodeConfig.spot"}
- kind: ContainerCluster
  metadata: {name: prod}
  edit:
    masterAuthorizedNetworksConfig: {cidrBlocks: [{cidrBlock: 198.51.100.0/24}]}
    addonsConfig: {gcsFuseCsiDriverConfig: {enabled: true}}
    maintenancePolicy:
      dailyMaintenanceWindow: null
      recurringWindow: {startTime: "2026-01-03T02:00:00Z", endTime: "2026-01-03T10:00:00Z", recurrence: "FREQ=WEEKLY;BYDAY=SA,SU"}
  changes:
    - spec.addonsConfig.gcsFuseCsiDriverConfig.enabled
    - spec.maintenancePolicy.dailyMaintenanceWindow
    - spec.maintenancePolicy.recurringWindow.endTime
    - spec.maintenancePolicy.recurringWindow.recurrence
    - spec.maintenancePolicy.recurringWindow.startTime
    - spec.masterAuthorizedNetworksConfig.cidrBlocks
  cloud: {*apps : {name: apps}}
- kind: ContainerCluster
  metadata: {name: prod}
  edit: {minMasterVersion: 1.35.0-gke.100}
  changes: [spec.minMasterVersion]
  cloud: {container.googleapis.com/v1/projects/PROJECT-ID/locations/europe-west1/clusters/prod: {currentMasterVersion: 1.35.0-gke.100}}
- {kind: ContainerCluster, metadata: {name: prod}, edit: {description: Another}, refused: "needs a new resource: spec.description"}
