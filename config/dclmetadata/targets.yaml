# What DCL's references mean where another engine serves the kind, or none does.
# A reference to a DCL kind needs no entry.
apiVersion: pontoon.dev/v1alpha1
kind: DCLMetadata
metadata:
  name: targets
spec:
  targets:
    Bigquery/Dataset.name: {kind: BigQueryDataset}
    Bigquery/Table.name: {kind: BigQueryTable}
    Cloudbilling/BillingAccount.name: {kind: BillingAccount, attribute: externalRef}
    Cloudkms/CryptoKey.name: {kind: KMSCryptoKey, attribute: externalRef}
    Cloudkms/CryptoKey.selfLink: {kind: KMSCryptoKey, attribute: externalRef}
    Cloudkms/CryptoKeyVersion.name: {kind: KMSCryptoKeyVersion, attribute: externalRef}
    Cloudresourcemanager/Folder.name: {kind: Folder, format: "folders/{{value}}"}
    Cloudresourcemanager/Organization.name: {kind: Organization, format: "organizations/{{value}}"}
    Cloudresourcemanager/Project.name: {kind: Project, format: "projects/{{value}}"}
    Compute/BackendService.name: {kind: ComputeBackendService, attribute: externalRef}
    Compute/ForwardingRule.selfLink: {kind: ComputeForwardingRule, attribute: self_link}
    Compute/HealthCheck.selfLink: {kind: ComputeHealthCheck, attribute: self_link}
    Compute/Image.selfLink: {kind: ComputeImage, attribute: self_link}
    Compute/Instance.selfLink: {kind: ComputeInstance, attribute: self_link}
    Compute/InstanceTemplate.selfLink: {kind: ComputeInstanceTemplate, attribute: self_link}
    Compute/InterconnectAttachment.selfLink: {kind: ComputeInterconnectAttachment, attribute: externalRef}
    Compute/Network.name: {kind: ComputeNetwork, attribute: externalRef}
    Compute/Network.selfLink: {kind: ComputeNetwork, attribute: self_link}
    Compute/NetworkAttachment.selfLink: {kind: ComputeNetworkAttachment, attribute: externalRef}
    Compute/NodeGroup.selfLink: {kind: ComputeNodeGroup, attribute: self_link}
    Compute/Subnetwork.selfLink: {kind: ComputeSubnetwork, attribute: self_link}
    Compute/TargetPool.selfLink: {kind: ComputeTargetPool, attribute: self_link}
    Compute/VpnTunnel.selfLink: {kind: ComputeVPNTunnel, attribute: self_link}
    Container/Cluster.selfLink: {kind: ContainerCluster, attribute: externalRef}
    Container/NodePool.selfLink: {kind: ContainerNodePool, attribute: externalRef}
    Eventarc/Channel.name: {kind: EventarcChannel, attribute: externalRef}
    Iam/ServiceAccount.email: {kind: IAMServiceAccount, attribute: email}
    Metastore/Service.selfLink: {kind: MetastoreService, attribute: externalRef}
    Monitoring/NotificationChannel.name: {kind: MonitoringNotificationChannel, attribute: externalRef}
    Pubsub/Topic.name: {kind: PubSubTopic, attribute: externalRef}
    Run/Service.name: {kind: RunService, attribute: externalRef}
    Storage/Bucket.name: {kind: StorageBucket}
    Vpcaccess/Connector.name: {kind: VPCAccessConnector, attribute: externalRef}
    Workflows/Workflow.name: {kind: WorkflowsWorkflow, attribute: externalRef}
