apiVersion: pontoon.dev/v1alpha1
kind: ServiceMapping
metadata:
  name: eks.aws
spec:
  service: aws-eks
  group: eks.aws.pontoon.dev
  provider: {name: aws}
  resources:
    - kind: EKSCluster
      type: aws_eks_cluster
      description: A Kubernetes control plane.
      id: "{{account}}/{{region}}/{{name}}"
      import: "{{name}}"
      health: {state: "self.?status", pending: [CREATING, PENDING], failed: [FAILED, DELETING]}
      fields:
        vpc_config.subnet_ids: {name: subnetRefs, ref: {kind: EC2Subnet}}
        vpc_config.security_group_ids: &securityGroups {name: securityGroupRefs, ref: {kind: EC2SecurityGroup}}
        encryption_config.provider.key_arn: {name: keyRef, ref: {kind: KMSKey, attribute: arn}}
        compute_config.node_role_arn: &nodeRole {name: nodeRoleRef, ref: {kind: IAMRole, attribute: arn}}
        access_config.bootstrap_cluster_creator_admin_permissions: {createOnly: true}
        bootstrap_self_managed_addons: {createOnly: true}
        force_update_version: {local: true}
        control_plane_scaling_config.tier: {description: "The control plane's capacity, such as standard or tier-xl."}

    - kind: EKSNodeGroup
      type: aws_eks_node_group
      description: A cluster's managed group of nodes.
      id: "{{account}}/{{region}}/{{cluster_name}}/{{node_group_name}}"
      importByIdentity: true
      health: {state: "self.?status", pending: [CREATING], failed: [CREATE_FAILED, DEGRADED, DELETING, DELETE_FAILED]}
      fields:
        cluster_name: &cluster {name: clusterRef, ref: {kind: EKSCluster}}
        node_group_name: {from: name}
        node_group_name_prefix: {omit: true}
        node_role_arn: *nodeRole
        launch_template.id: {name: launchTemplateRef, ref: {kind: EC2LaunchTemplate}}
        remote_access.ec2_ssh_key: {name: keyPairRef, ref: {kind: EC2KeyPair}}
        remote_access.source_security_group_ids: *securityGroups
        force_update_version: {local: true}

    - kind: EKSFargateProfile
      type: aws_eks_fargate_profile
      description: Which of a cluster's pods run on Fargate.
      id: "{{account}}/{{region}}/{{cluster_name}}/{{fargate_profile_name}}"
      importByIdentity: true
      health: {state: "self.?status", pending: [CREATING], failed: [CREATE_FAILED, DELETING, DELETE_FAILED]}
      fields:
        cluster_name: *cluster
        fargate_profile_name: {from: name}
        pod_execution_role_arn: {name: podExecutionRoleRef, ref: {kind: IAMRole, attribute: arn}}
        selector.labels: {description: The labels that Pods must have.}

    - kind: EKSAddon
      type: aws_eks_addon
      description: Software that EKS installs in a cluster.
      id: "{{account}}/{{region}}/{{cluster_name}}/{{addon_name}}"
      importByIdentity: true
      fields:
        cluster_name: *cluster
        addon_name: {from: name}
        service_account_role_arn: {name: serviceAccountRoleRef, ref: {kind: IAMRole, attribute: arn}}
        pod_identity_association.role_arn: {name: roleRef, ref: {kind: IAMRole, attribute: arn}}
        preserve: {local: true}
        resolve_conflicts_on_create: {local: true}
        resolve_conflicts_on_update: {local: true}

    - kind: EKSAccessEntry
      type: aws_eks_access_entry
      description: Lets a role or a user into a cluster.
      id: "{{account}}/{{region}}/{{cluster_name}}/{{=principal_arn}}"
      importByIdentity: true
      fields:
        cluster_name: *cluster
        principal_arn:
          name: principalRef
          refs: [{kind: IAMRole, attribute: arn, default: true}, {kind: IAMUser, attribute: arn}]

    - kind: EKSPodIdentityAssociation
      type: aws_eks_pod_identity_association
      description: Gives a role to the pods of a service account.
      id: "{{account}}/{{region}}/{{cluster_name}}/{{association_id}}"
      importByIdentity: true
      fields:
        cluster_name: *cluster
