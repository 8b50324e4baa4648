apiVersion: pontoon.dev/v1alpha1
kind: ServiceMapping
metadata:
  name: autoscaling.aws
spec:
  service: aws-autoscaling
  group: autoscaling.aws.pontoon.dev
  provider: {name: aws}
  resources:
    - kind: AutoScalingGroup
      type: aws_autoscaling_group
      description: Keeps a number of EC2 machines running. Deleting it terminates them.
      id: "{{account}}/{{region}}/{{name}}"
      import: "{{name}}"
      fields:
        # Policies and schedules move it.
        desired_capacity: {yields: always}
        vpc_zone_identifier: {name: subnetRefs, ref: {kind: EC2Subnet}}
        target_group_arns: {name: targetGroupRefs, ref: {kind: ELBTargetGroup, attribute: arn}}
        launch_template.id: &template {name: launchTemplateRef, ref: {kind: EC2LaunchTemplate}, description: The launch template.}
        mixed_instances_policy.launch_template.launch_template_specification.launch_template_id: *template
        tag: {description: "The group's tags. Labels and default_tags do not become tags of this kind."}
        instance_refresh: {local: true}
        instance_refresh.strategy: {description: "How machines are replaced, such as Rolling."}
        instance_refresh.triggers: {description: "More of the provider's attributes, such as tag, whose edits replace the machines."}
        instance_refresh.preferences.alarm_specification.alarms: {description: The alarms.}
        force_delete_warm_pool: {local: true}
        ignore_failed_scaling_activities: {local: true}
        min_elb_capacity: {local: true}
        wait_for_capacity_timeout: {local: true}
        wait_for_elb_capacity: {local: true}
        initial_lifecycle_hook: {omit: true}
        launch_configuration: {omit: true}
        load_balancers: {omit: true}
        traffic_source: {omit: true}
        predicted_capacity: {omit: true}
        warm_pool_size: {omit: true}

    - kind: AutoScalingPolicy
      type: aws_autoscaling_policy
      description: How a group's size follows a metric.
      <<: &ofGroup
        id: "{{account}}/{{region}}/{{autoscaling_group_name}}/{{name}}"
        importByIdentity: true
      fields:
        autoscaling_group_name: &group {name: groupRef, ref: {kind: AutoScalingGroup}}
        target_tracking_configuration.customized_metric_specification.metrics: {description: "The metrics, and expressions over them."}

    - kind: AutoScalingLifecycleHook
      type: aws_autoscaling_lifecycle_hook
      description: Holds a group's machines as they start or end, and tells of it.
      <<: *ofGroup
      fields:
        autoscaling_group_name: *group
        notification_target_arn:
          name: notificationTargetRef
          refs: [{kind: SQSQueue, attribute: arn, default: true}, {kind: SNSTopic, attribute: arn}]

    - kind: AutoScalingSchedule
      type: aws_autoscaling_schedule
      description: Sets a group's size at given times.
      id: "{{account}}/{{region}}/{{autoscaling_group_name}}/{{scheduled_action_name}}"
      importByIdentity: true
      fields:
        autoscaling_group_name: *group
        scheduled_action_name: {from: name}
