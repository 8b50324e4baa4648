# Data for docs/kinds.md. `make updates TESTFLAGS=-record` rewrites it.
format: 1
unsettled:
  APIGatewayAPI: null
  APIKeysKey: null
  APIQuotaAdjusterSettings: null
  AccessContextManagerAccessLevel:
  - spec.basic.combiningFunction empty refused
  - spec.basic.conditions.devicePolicy.requireCorpOwned set refused
  AccessContextManagerAccessPolicy: null
  AccessContextManagerServicePerimeter: null
  AlloyDBBackup:
  - spec.type set refused
  AlloyDBCluster:
  - spec.automatedBackupPolicy.quantityBasedRetention.count remove refused
  - spec.clusterType set refused
  - spec.initialUser.password.value empty refused
  AlloyDBInstance:
  - spec.readPoolConfig.nodeCount remove refused
  AlloyDBUser:
  - spec.password.value empty refused
  ApigeeEnvgroup: null
  ApigeeEnvironment: null
  ApigeeOrganization:
  - spec.description set refused
  - spec.displayName set refused
  AppHubApplication: null
  ArtifactRegistryRepository: null
  AssetFeed: null
  AssetSavedQuery: null
  BackupDRBackupPlan: null
  BackupDRBackupVault: null
  BigLakeTable: null
  BigQueryAnalyticsHubDataExchange: null
  BigQueryAnalyticsHubListing: null
  BigQueryConnectionConnection: null
  BigQueryDataTransferConfig:
  - spec.sensitiveParams.secretAccessKey.value empty refused
  BigQueryDataset: null
  BigQueryReservationReservation:
  - spec.autoscale.maxSlots remove refused
  BigQueryRoutine: null
  BigQueryTable: null
  BigtableAppProfile: null
  BigtableInstance:
  - spec.cluster.autoscalingConfig.storageTarget empty refused
  BigtableTable:
  - spec.columnFamily.type empty refused
  BillingBudgetsBudget: null
  BinaryAuthorizationAttestor: null
  BinaryAuthorizationPolicy: null
  CertificateManagerCertificate: null
  CertificateManagerCertificateMap: null
  CertificateManagerCertificateMapEntry: null
  CertificateManagerDNSAuthorization: null
  CloudBuildTrigger: null
  CloudBuildWorkerPool: null
  CloudDeployDeliveryPipeline: null
  CloudFunctions2Function:
  - spec.buildConfig.source.repoSource.invertRegex set refused
  CloudFunctionsFunction: null
  CloudIDSEndpoint: null
  CloudIdentityGroup:
  - spec.description set refused
  - spec.displayName set refused
  CloudIdentityMembership: null
  CloudSchedulerJob: null
  ComposerEnvironment: null
  ComputeBackendBucket: null
  ComputeBackendService:
  - spec.backend.customMetrics.dryRun set refused
  - spec.backend.customMetrics.maxUtilization set refused
  - spec.backend.customMetrics.name set refused
  - spec.backend.preference set refused
  - spec.iap.oauth2ClientSecret.value empty refused
  ComputeDisk: null
  ComputeFirewall: null
  ComputeFirewallPolicy: null
  ComputeFirewallPolicyRule: null
  ComputeForwardingRule: null
  ComputeHTTPHealthCheck: null
  ComputeHTTPSHealthCheck: null
  ComputeHealthCheck: null
  ComputeInstance:
  - spec.attachedDisk.diskEncryptionKeyRaw.value empty refused
  - spec.attachedDisk.diskEncryptionKeyRsa.value empty refused
  - spec.bootDisk.interface set refused
  - spec.machineType empty refused
  - spec.networkInterface.accessConfig.networkTier set refused
  - spec.networkInterface.accessConfig.publicPtrDomainName set refused
  - spec.networkInterface.aliasIpRange.ipCidrRange set refused
  - spec.networkInterface.aliasIpRange.subnetworkRangeName set refused
  - spec.networkInterface.igmpQuery set refused
  - spec.networkInterface.internalIpv6PrefixLength set refused
  - spec.networkInterface.ipv6AccessConfig.externalIpv6 set refused
  - spec.networkInterface.ipv6AccessConfig.networkTier set refused
  - spec.networkInterface.ipv6AccessConfig.publicPtrDomainName set refused
  - spec.networkInterface.ipv6Address set refused
  - spec.networkInterface.subnetworkProject set refused
  - spec.scheduling.minNodeCpus set refused
  - spec.scheduling.onHostMaintenance empty refused
  ComputeInstanceGroup: null
  ComputeInstanceGroupManager:
  - spec.updatePolicy.minReadySec empty refused
  - spec.updatePolicy.minReadySec remove refused
  ComputeInstanceTemplate:
  - spec.networkInterface.igmpQuery set refused
  - spec.networkInterface.ipv6Address set refused
  ComputeInterconnectAttachment:
  - spec.l2Forwarding.applianceMappings.applianceIpAddress set refused
  - spec.l2Forwarding.applianceMappings.name set refused
  - spec.l2Forwarding.applianceMappings.vlanId empty refused
  ComputeNetwork: null
  ComputeNetworkFirewallPolicy: null
  ComputeNetworkPeering: null
  ComputePacketMirroring: null
  ComputeProjectMetadata: null
  ComputeReservation: null
  ComputeResourcePolicy:
  - spec.snapshotSchedulePolicy.snapshotProperties.storageLocations empty refused
  - spec.snapshotSchedulePolicy.snapshotProperties.storageLocations remove refused
  ComputeRouter: null
  ComputeRouterNAT:
  - spec.autoNetworkTier empty refused
  ComputeSSLPolicy: null
  ComputeSecurityPolicy: null
  ComputeServiceAttachment: null
  ComputeSubnetwork: null
  ComputeTargetGRPCProxy: null
  ComputeTargetSSLProxy: null
  ComputeTargetTCPProxy: null
  ComputeURLMap: null
  ContainerAnalysisNote: null
  ContainerCluster:
  - spec.allowNetAdmin remove refused
  - spec.controlPlaneEndpointsConfig.dnsEndpointConfig.endpoint set refused
  - spec.controlPlaneEndpointsConfig.ipEndpointsConfig.enabled set refused
  - spec.dnsConfig.additiveVpcScopeDnsDomain remove refused
  - spec.dnsConfig.clusterDns remove refused
  - spec.dnsConfig.clusterDnsDomain remove refused
  - spec.dnsConfig.clusterDnsScope remove refused
  - spec.gkeAutoUpgradeConfig.patchMode set refused
  - spec.inTransitEncryptionConfig remove refused
  - spec.ipAllocationPolicy.additionalIpRangesConfigs.podIpv4RangeNames set refused
  - spec.ipAllocationPolicy.additionalIpRangesConfigs.status set refused
  - spec.ipAllocationPolicy.stackType empty refused
  - spec.minMasterVersion empty unverified
  - spec.networkPerformanceConfig.totalEgressBandwidthTier remove refused
  - spec.networkPolicy.provider set refused
  - spec.nodeLocations empty refused
  - spec.nodePoolAutoConfig.networkTags.tags empty refused
  - spec.nodeVersion set refused
  - spec.privateIpv6GoogleAccess empty refused
  - spec.resourceUsageExportConfig.bigqueryDestination.datasetId remove refused
  - spec.resourceUsageExportConfig.enableNetworkEgressMetering remove refused
  - spec.resourceUsageExportConfig.enableResourceConsumptionMetering remove refused
  - spec.secretManagerConfig.enabled remove refused
  - spec.secretManagerConfig.rotationConfig.enabled remove refused
  - spec.secretManagerConfig.rotationConfig.rotationInterval remove refused
  - spec.secretSyncConfig.rotationConfig.rotationInterval empty refused
  - spec.userManagedKeysConfig.controlPlaneDiskEncryptionKey remove refused
  - spec.userManagedKeysConfig.gkeopsEtcdBackupEncryptionKey remove refused
  - spec.userManagedKeysConfig.serviceAccountSigningKeys remove refused
  - spec.userManagedKeysConfig.serviceAccountVerificationKeys remove refused
  ContainerNodePool:
  - spec.nodeConfig.diskType empty refused
  - spec.nodeConfig.imageType empty refused
  - spec.nodeConfig.labels empty refused
  - spec.nodeConfig.machineType empty refused
  - spec.nodeConfig.resourceLabels empty refused
  - spec.nodeConfig.resourceLabels remove refused
  - spec.nodeConfig.storagePools empty refused
  - spec.nodeConfig.storagePools remove refused
  - spec.nodeLocations empty refused
  - spec.upgradeSettings.blueGreenSettings.nodePoolSoakDuration set refused
  - spec.upgradeSettings.blueGreenSettings.standardRolloutPolicy.batchNodeCount set
    refused
  - spec.upgradeSettings.blueGreenSettings.standardRolloutPolicy.batchPercentage set
    refused
  - spec.upgradeSettings.blueGreenSettings.standardRolloutPolicy.batchSoakDuration
    set refused
  - spec.upgradeSettings.strategy set refused
  - spec.version empty unverified
  DLPDeidentifyTemplate: null
  DLPInspectTemplate: null
  DLPJobTrigger:
  - spec.inspectJob.storageConfig.cloudStorageOptions.fileSet.url empty refused
  DLPStoredInfoType: null
  DNSManagedZone:
  - spec.dnssecConfig.defaultKeySpecs.kind set refused
  - spec.dnssecConfig.kind set refused
  DNSRecordSet:
  - spec.routingPolicy.primaryBackup.backupGeo.healthCheckedTargets.externalEndpoints
    empty refused
  - spec.routingPolicy.primaryBackup.primary.externalEndpoints set refused
  DataCatalogPolicyTag: null
  DataCatalogTaxonomy: null
  DataFusionInstance: null
  DataflowFlexTemplateJob: null
  DataflowJob: null
  DataformRepository: null
  DataprocAutoscalingPolicy: null
  DataprocCluster:
  - spec.config.softwareConfig.properties set refused
  EssentialContactsContact: null
  EventarcTrigger: null
  FilestoreBackup: null
  FilestoreInstance: null
  FirestoreDatabase:
  - spec.concurrencyMode empty refused
  - spec.pointInTimeRecoveryEnablement empty refused
  Folder: null
  GKEHubMembership:
  - spec.endpoint.kubernetesResource.membershipCrManifest set refused
  IAMCustomRole:
  - spec.description empty refused
  - spec.description remove refused
  IAMServiceAccount:
  - spec.displayName empty refused
  IAMWorkforcePool: null
  IAMWorkforcePoolProvider:
  - spec.oidc.clientSecret.value.plainText.value empty refused
  IAMWorkloadIdentityPool: null
  IAMWorkloadIdentityPoolProvider: null
  IAPSettings:
  - spec.accessSettings.corsSettings.allowHTTPOptions remove refused
  - spec.accessSettings.oauthSettings.clientSecret.value empty refused
  - spec.applicationSettings.cookieDomain remove refused
  IdentityPlatformConfig: null
  IdentityPlatformOAuthIDPConfig: null
  IdentityPlatformTenant: null
  IdentityPlatformTenantOAuthIDPConfig: null
  KMSAutokeyConfig: null
  KMSCryptoKey: null
  LoggingLogBucket: null
  LoggingLogExclusion: null
  LoggingLogMetric: null
  LoggingLogSink:
  - spec.uniqueWriterIdentity set refused
  LoggingLogView: null
  ManagedKafkaCluster:
  - spec.rebalanceConfig.mode remove refused
  ManagedKafkaTopic: null
  MemcacheInstance:
  - spec.memcacheVersion empty refused
  - spec.nodeConfig.cpuCount set refused
  - spec.nodeConfig.memorySizeMb set refused
  MonitoringAlertPolicy:
  - spec.alertStrategy.autoClose remove refused
  MonitoringDashboard: null
  MonitoringGroup: null
  MonitoringMetricDescriptor:
  - spec.launchStage set refused
  - spec.metadata.ingestDelay set refused
  - spec.metadata.launchStage set refused
  - spec.metadata.samplePeriod set refused
  MonitoringNotificationChannel:
  - spec.sensitiveLabels.authToken.value empty refused
  - spec.sensitiveLabels.password.value empty refused
  - spec.sensitiveLabels.serviceKey.value empty refused
  MonitoringService: null
  MonitoringServiceLevelObjective: null
  MonitoringUptimeCheckConfig: null
  NetworkConnectivityHub: null
  NetworkConnectivityServiceConnectionPolicy: null
  NetworkConnectivitySpoke: null
  NetworkSecurityAuthorizationPolicy: null
  NetworkSecurityClientTLSPolicy: null
  NetworkSecurityServerTLSPolicy: null
  NetworkServicesEndpointPolicy: null
  NetworkServicesGRPCRoute: null
  NetworkServicesGateway: null
  NetworkServicesHTTPRoute: null
  NetworkServicesMesh: null
  NetworkServicesTCPRoute: null
  NetworkServicesTLSRoute: null
  NotebookInstance:
  - spec.metadata set refused
  OSConfigGuestPolicy: null
  OSConfigOSPolicyAssignment: null
  OrgPolicyCustomConstraint: null
  OrgPolicyPolicy: null
  ParameterManagerParameterVersion: null
  PrivateCACAPool:
  - spec.issuancePolicy.baselineValues.caOptions.zeroMaxIssuerPathLength set refused
  PrivateCACertificateTemplate: null
  Project: null
  PubSubLiteReservation: null
  PubSubSchema:
  - spec.definition remove refused
  PubSubSnapshot: null
  PubSubSubscription: null
  PubSubTopic: null
  RecaptchaEnterpriseKey: null
  RedisCluster:
  - spec.crossClusterReplicationConfig.clusterRole set refused
  - spec.zoneDistributionConfig.mode set refused
  - spec.zoneDistributionConfig.zone set refused
  RedisInstance:
  - spec.readReplicasMode empty refused
  - spec.redisVersion empty refused
  ResourceManagerPolicy: null
  RunJob: null
  RunService:
  - spec.ingress empty refused
  - spec.template.containers.readinessProbe.successThreshold set refused
  - spec.template.containers.resources.limits set refused
  - spec.template.containers.startupProbe.failureThreshold set refused
  - spec.template.containers.startupProbe.grpc.port empty refused
  - spec.template.containers.startupProbe.grpc.service empty refused
  - spec.template.containers.startupProbe.httpGet.path empty refused
  - spec.template.containers.startupProbe.initialDelaySeconds set refused
  - spec.template.containers.startupProbe.periodSeconds set refused
  - spec.template.containers.startupProbe.timeoutSeconds set refused
  SQLDatabase: null
  SQLInstance:
  - spec.instanceType empty refused
  - spec.maintenanceVersion empty refused
  - spec.replicaNames set refused
  - spec.replicationCluster.psaWriteEndpoint set refused
  - spec.rootPassword.value empty refused
  - spec.settings.backupConfiguration.backupRetentionSettings.retainedBackups empty
    refused
  - spec.settings.diskSize empty refused
  - spec.settings.readPoolAutoScaleConfig.disableScaleIn set refused
  - spec.settings.readPoolAutoScaleConfig.maxNodeCount set refused
  - spec.settings.readPoolAutoScaleConfig.minNodeCount set refused
  - spec.settings.readPoolAutoScaleConfig.scaleInCooldownSeconds set refused
  - spec.settings.readPoolAutoScaleConfig.scaleOutCooldownSeconds set refused
  - spec.settings.readPoolAutoScaleConfig.targetMetrics.metric set unverified
  - spec.settings.readPoolAutoScaleConfig.targetMetrics.targetValue set unverified
  SQLUser:
  - spec.password.value empty refused
  - spec.passwordPolicy.allowedFailedAttempts set refused
  - spec.passwordPolicy.enableFailedAttemptsCheck set refused
  - spec.passwordPolicy.enablePasswordVerification set refused
  - spec.passwordPolicy.passwordExpirationDuration set refused
  SecretManagerSecret:
  - spec.ttl empty unverified
  SecretManagerSecretVersion: null
  SecureSourceManagerInstance:
  - spec.labels set unverified
  SecureSourceManagerRepository: null
  ServiceDirectoryEndpoint: null
  SourceRepoRepository: null
  SpannerBackupSchedule:
  - spec.spec.cronSpec.text remove refused
  SpannerDatabase:
  - spec.defaultTimeZone set refused
  SpannerInstance:
  - spec.instanceType empty refused
  SpeechCustomClass: null
  SpeechPhraseSet: null
  SpeechRecognizer: null
  StorageAnywhereCache:
  - spec.admissionPolicy empty refused
  - spec.ttl empty refused
  StorageBucket:
  - spec.autoclass.terminalStorageClass empty refused
  - spec.ipFilter.mode remove refused
  - spec.lifecycleRule.condition.withState empty refused
  - spec.logging.logObjectPrefix empty refused
  - spec.publicAccessPrevention empty refused
  - spec.retentionPolicy.retentionPeriod empty refused
  - spec.storageClass empty refused
  - spec.website.mainPageSuffix empty refused
  - spec.website.notFoundPage empty refused
  StorageBucketAccessControl: null
  StorageDefaultObjectAccessControl: null
  StorageTransferJob:
  - spec.transferSpec.awsS3DataSource.awsAccessKey.accessKeyId.value empty refused
  - spec.transferSpec.awsS3DataSource.awsAccessKey.secretAccessKey.value empty refused
  TagsTagKey: null
  TagsTagValue: null
  VPCAccessConnector: null
  VertexAIDataset: null
  VertexAIEndpoint: null
  VertexAIIndex:
  - spec.metadata.config.featureNormType remove refused
  Workstation: null
  WorkstationCluster:
  - spec.annotations.key set unverified
  - spec.labels.key set unverified
  WorkstationConfig: null
