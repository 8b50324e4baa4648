apiVersion: pontoon.dev/v1alpha1
kind: ServiceMapping
metadata:
  name: rds.aws
spec:
  service: aws-rds
  group: rds.aws.pontoon.dev
  provider: {name: aws}
  resources:
    - kind: RDSInstance
      type: aws_db_instance
      description: A database server.
      <<: &byIdentifier
        id: "{{account}}/{{region}}/{{identifier}}"
        import: "{{identifier}}"
      health: &health
        state: self.?status
        pending: [creating]
        failed: [failed, stopping, stopped, deleting, storage-full, restore-error, insufficient-capacity, incompatible-network,
                 incompatible-option-group, incompatible-parameters, incompatible-restore, inaccessible-encryption-credentials,
                 inaccessible-encryption-credentials-recoverable]
      fields:
        identifier: {from: name}
        identifier_prefix: {omit: true}
        password: &password {unreadable: true, sendOnAdoption: true}
        manage_master_user_password: {unreadable: true}
        db_subnet_group_name: &subnetGroup {name: subnetGroupRef, ref: {kind: RDSSubnetGroup}}
        parameter_group_name: &parameterGroup {name: parameterGroupRef, ref: {kind: RDSParameterGroup}}
        option_group_name: {name: optionGroupRef, ref: {kind: RDSOptionGroup}}
        monitoring_role_arn: &monitoringRole {name: monitoringRoleRef, ref: {kind: IAMRole, attribute: arn}}
        replicate_source_db: {ref: {kind: RDSInstance}}
        snapshot_identifier: {createOnly: true}
        restore_to_point_in_time: {createOnly: true}
        s3_import: {createOnly: true}
        upgrade_storage_config: {createOnly: true}
        blue_green_update: {omit: true}

    - kind: RDSSubnetGroup
      type: aws_db_subnet_group
      description: The subnets that databases are placed in.
      <<: &named
        id: "{{account}}/{{region}}/{{name}}"
        import: "{{name}}"
      fields: &described
        description: {default: Managed by Pontoon}

    - kind: RDSParameterGroup
      type: aws_db_parameter_group
      description: Settings of a database engine.
      <<: *named
      fields: *described

    - kind: RDSOptionGroup
      type: aws_db_option_group
      description: Optional features of a database engine.
      <<: *named
      fields:
        option_group_description: {default: Managed by Pontoon}

    - kind: RDSCluster
      type: aws_rds_cluster
      description: An Aurora or Multi-AZ cluster. Aurora's servers are RDSClusterInstances.
      id: "{{account}}/{{region}}/{{cluster_identifier}}"
      import: "{{cluster_identifier}}"
      fields:
        cluster_identifier: {from: name}
        cluster_identifier_prefix: {omit: true}
        cluster_members: {omit: true}
        master_password: *password
        manage_master_user_password: {unreadable: true}
        db_subnet_group_name: *subnetGroup
        db_cluster_parameter_group_name: {name: parameterGroupRef, ref: {kind: RDSClusterParameterGroup}}
        db_instance_parameter_group_name: {local: true}
        iam_roles: {name: roleRefs, ref: {kind: IAMRole, attribute: arn}}
        monitoring_role_arn: *monitoringRole
        # AWS always fills the list up to three.
        availability_zones: {createOnly: true}
        snapshot_identifier: {createOnly: true}
        source_region: {createOnly: true}
        restore_to_point_in_time: {createOnly: true}
        s3_import: {createOnly: true}

    - kind: RDSClusterInstance
      type: aws_rds_cluster_instance
      description: One server of an Aurora cluster.
      <<: *byIdentifier
      fields:
        identifier: {from: name}
        identifier_prefix: {omit: true}
        cluster_identifier: {name: clusterRef, ref: {kind: RDSCluster}}
        db_subnet_group_name: *subnetGroup
        db_parameter_group_name: *parameterGroup
        monitoring_role_arn: *monitoringRole

    - kind: RDSClusterParameterGroup
      type: aws_rds_cluster_parameter_group
      description: Settings of a cluster's engine.
      <<: *named
      fields: *described

    - kind: RDSSnapshot
      type: aws_db_snapshot
      description: A backup of a database server, kept until it is deleted.
      id: "{{account}}/{{region}}/{{db_snapshot_identifier}}"
      import: "{{db_snapshot_identifier}}"
      health: &snapshot {state: "self.?status", pending: [creating, copying], failed: [failed, deleting]}
      fields:
        db_snapshot_identifier: {from: name}
        db_instance_identifier: {name: instanceRef, ref: {kind: RDSInstance, attribute: identifier}}

    - kind: RDSClusterSnapshot
      type: aws_db_cluster_snapshot
      description: A backup of a cluster, kept until it is deleted.
      id: "{{account}}/{{region}}/{{db_cluster_snapshot_identifier}}"
      import: "{{db_cluster_snapshot_identifier}}"
      health: *snapshot
      fields:
        db_cluster_snapshot_identifier: {from: name}
        db_cluster_identifier: {name: clusterRef, ref: {kind: RDSCluster}}

    - kind: RDSEventSubscription
      type: aws_db_event_subscription
      description: Sends the events of databases, such as failovers, to a topic.
      <<: *named
      fields:
        sns_topic: {name: topicRef, ref: {kind: SNSTopic, attribute: arn}}

    - kind: RDSProxy
      type: aws_db_proxy
      description: A pool of connections to a database.
      <<: *named
      fields:
        vpc_subnet_ids: {name: subnetRefs, ref: {kind: EC2Subnet}}
        auth.secret_arn: {name: secretRef, ref: {kind: SecretsManagerSecret, attribute: arn}}
        auth.username: {description: The database user.}

    - kind: RDSProxyTarget
      type: aws_db_proxy_target
      description: The database or the cluster that a proxy connects to.
      id: "{{account}}/{{region}}/{{db_proxy_name}}/[instance/{{db_instance_identifier}}][cluster/{{db_cluster_identifier}}]"
      import: "{{db_proxy_name}}/default/[RDS_INSTANCE/{{db_instance_identifier}}][TRACKED_CLUSTER/{{db_cluster_identifier}}]"
      name: "-"
      fields:
        db_proxy_name: {name: proxyRef, ref: {kind: RDSProxy}}
        target_group_name: {value: default}
        db_instance_identifier: {name: instanceRef, ref: {kind: RDSInstance, attribute: identifier}}
        db_cluster_identifier: {name: clusterRef, ref: {kind: RDSCluster}}
