# What the discovery documents do not say. A "field" is matched against "Kind spec.path",
# and "stored" and "volatile" against "/SERVICE/PATH .json.path". Letter case does not count.

# The API of each service that has another name.
services:
  bigquerybiglake: biglake
  bigqueryanalyticshub: analyticshub
  bigtable: bigtableadmin
  cloudids: ids
  filestore: file
  identityplatform: identitytoolkit
  kms: cloudkms
  resourcemanager: cloudresourcemanager
  sql: sqladmin
  tags: cloudresourcemanager
  vertexai: aiplatform

values:
  - {field: 'BigtableTable spec.rowKeySchema', try: ['{"structType":{"encoding":{"orderedCodeBytes":{}}}}']}
  - {field: 'BigtableTable spec.columnFamily.type', try: [intsum]}
  - {field: 'targetNameServers.ipv6Address', try: ['2001:db8::7']}
  - {field: 'HealthCheck.*port$|weight$|Percent(age)?$|cpuTarget', try: [77]}
  - {field: 'loggingVariant$', try: [MAX_THROUGHPUT]}
  - {field: 'backend.preference$', try: [PREFERRED]}
  - {field: 'Container.* spec.(minMaster|node)?Version$', try: [1.35.1-gke.1000]}
  - {field: 'versionRetentionPeriod$', try: [3d]}
  - {field: 'mtu$', try: [1500]}
  - {field: '(cidr\w*|ranges?)$', try: [10.77.0.0/16]}
  - {field: '(ip|ipAddress(es)?)$', try: [10.77.0.7]}
  - {field: '(email(Address)?e?s?|serviceAccounts?|recipients)$', try: [edited@example.com]}
  - {field: '(ur[il]s?|endpoint)$', try: ["https://example.com/edited", gs://edited/path]}
  - {field: 'timeZone$', try: [Europe/Paris]}
  - {field: '(schedule|cron\w*)$', try: ["7 7 * * *"]}
  - {field: '(DataTransfer.*|\.access|\.effective)Time$', try: ["2040-01-02T03:04:05Z"]}
  - {field: 'startTime$', try: ["07:00"]}
  - {field: 'ports?$', try: ["8077", 8077]}
  - {field: 'path$', try: [/edited]}
  - {field: '(regions?|locations?)$', try: [europe-west4]}
  - {field: 'zones?$', try: [us-central1-f]}
  - {field: 'machineType$', try: [n2-standard-4]}
  - {field: '(size|capacity)(gb)?$', try: [2777]}
  - {field: 'year$', try: [2037]}
  - {field: 'Ms$', try: [777600000]}
  - {field: 'Seconds$', try: [77, 777600]}

# Fields that Google requires, though the CRD does not.
neverEmpty: |-
  targetNameServers|ComputeSubnetwork spec.logConfig|PubSubSchema|Folder spec.displayName

# The path of a resource that each update replaces by another, and the body of one that has been.
job: ^/dataflow/.*/jobs/\d+$
replaced: JOB_STATE_UPDATED

# What any write may change.
volatile: |-
  (etag|fingerprint|\.generation|observedGeneration|metageneration|settingsVersion|revisionId|\.updated|\.uid
  |(create|update|modified|effective|lastTransition)Time(stamp)?|mutateTime|Revision|\.kind|managed-by-cnrm)$
  |/jobs/current \.(id|startTime)$|/changes/\w+ |/operations/| \._settings\.name

# What changes with a field: a value that Google derives from it, or holds in another form.
follows:
  - {field: 'KMSCryptoKey spec.rotationPeriod', stored: nextRotationTime}
  - {field: 'SecretManagerSecret spec.ttl', stored: expireTime}
  - {field: 'BigtableTable spec.deletionProtection', stored: deletionProtection}
  - {field: 'ArtifactRegistryRepository spec.cleanupPolicies.id', stored: cleanupPolicies}
  - {field: 'BigtableInstance spec.cluster.clusterId', stored: /clusters/}
  - {field: 'BigtableInstance spec.cluster.autoscalingConfig.m..Nodes', stored: storageUtilizationGibPerNode}
  - {field: 'BigtableTable spec.rowKeySchema', stored: rowKeySchema}
  - {field: 'BigtableTable spec.columnFamily.type', stored: valueType}
  - {field: 'ContainerCluster spec.*relayMode', stored: enableRelay}
  - {field: 'ContainerNodePool spec.autoscaling.maxNodeCount', stored: autoscaling.enabled}
  - {field: 'SpannerDatabase spec.versionRetentionPeriod', stored: statements}
  - {field: 'SQLInstance spec.settings.ipConfiguration.ipv4Enabled', stored: ipAddresses}
  - {field: 'StorageBucket spec.lifecycleRule.condition.withState', stored: isLive}
  # A list is declared whole, so a container's port or probe takes the place of the one that Google gave it.
  - {field: 'RunService spec.template.containers.ports', stored: '\.ports\['}
  - {field: 'RunService spec.template.containers.startupProbe', stored: startupProbe}
  - {field: 'ComputeFirewall spec.source', stored: sourceRanges}
  - {field: 'Dataflow.* spec.(template|containerSpec)GcsPath', stored: ' \.type$'}

# Values that rule out another field of their sample. The edit arrives, and the condition rightly names the other field.
excludes:
  - {field: 'ipEndpointsConfig.enabled', other: masterAuthorizedNetworksConfig}
  - {field: 'upgradeSettings.strategy', other: upgradeSettings.maxSurge}
