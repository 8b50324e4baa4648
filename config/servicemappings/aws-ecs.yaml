apiVersion: pontoon.dev/v1alpha1
kind: ServiceMapping
metadata:
  name: ecs.aws
spec:
  service: aws-ecs
  group: ecs.aws.pontoon.dev
  provider: {name: aws}
  resources:
    - kind: ECSCluster
      type: aws_ecs_cluster
      description: A group of tasks and services.
      id: "{{account}}/{{region}}/{{name}}"
      import: "{{name}}"

    - kind: ECSTaskDefinition
      type: aws_ecs_task_definition
      description: One revision of a task's containers. Any change but to its tags needs a new one.
      id: "{{account}}/{{region}}/{{=arn}}"
      import: "{{=arn}}"
      find: {list: true}
      fields:
        family: {from: name}
        container_definitions: {json: true, variables: {name: containerDefinitionsRefs, attribute: arn}}
        execution_role_arn: {name: executionRoleRef, ref: {kind: IAMRole, attribute: arn}}
        task_role_arn: {name: taskRoleRef, ref: {kind: IAMRole, attribute: arn}}
        track_latest: {omit: true}
        volume.docker_volume_configuration.labels: {description: The volume's Docker labels.}
        volume.fsx_windows_file_server_volume_configuration.authorization_config.domain: {description: The Active Directory domain.}

    - kind: ECSService
      type: aws_ecs_service
      description: Keeps a number of tasks running.
      id: "{{account}}/{{region}}/{{cluster}}/{{name}}"
      import: "{{cluster}}/{{name}}"
      fields:
        cluster: {ref: {kind: ECSCluster}, required: true}
        # A read from scratch gives FAMILY:REVISION.
        task_definition: {ref: {kind: ECSTaskDefinition, attribute: arn}, compare: name}
        load_balancer.target_group_arn: {name: targetGroupRef, ref: {kind: ELBTargetGroup, attribute: arn}}
        network_configuration.subnets: {name: subnetRefs, ref: {kind: EC2Subnet}}
        network_configuration.security_groups: {name: securityGroupRefs, ref: {kind: EC2SecurityGroup}}
        force_new_deployment: {local: true}
        wait_for_steady_state: {local: true}
        sigint_rollback: {omit: true}
        triggers: {omit: true}

    - kind: ECSCapacityProvider
      type: aws_ecs_capacity_provider
      description: Machines for a cluster's tasks.
      id: "{{account}}/{{region}}/{{name}}"
      import: "arn:{{partition}}:ecs:{{region}}:{{account}}:capacity-provider/{{name}}"
      fields:
        cluster: {ref: {kind: ECSCluster}}

    - kind: ECSClusterCapacityProviders
      type: aws_ecs_cluster_capacity_providers
      description: All the capacity providers of a cluster, and how its tasks are shared among them.
      id: "{{account}}/{{region}}/{{cluster_name}}"
      import: "{{cluster_name}}"
      name: "-"
      fields:
        cluster_name: {name: clusterRef, ref: {kind: ECSCluster}}
        capacity_providers: {name: capacityProviderRefs, ref: {kind: ECSCapacityProvider}}
        default_capacity_provider_strategy.capacity_provider: {ref: {kind: ECSCapacityProvider}}
