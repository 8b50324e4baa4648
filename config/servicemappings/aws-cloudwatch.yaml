apiVersion: pontoon.dev/v1alpha1
kind: ServiceMapping
metadata:
  name: cloudwatch.aws
spec:
  service: aws-cloudwatch
  group: cloudwatch.aws.pontoon.dev
  provider: {name: aws}
  resources:
    - kind: CloudWatchLogGroup
      type: aws_cloudwatch_log_group
      description: A group of log streams.
      id: "{{account}}/{{region}}/{{=name}}"
      import: "{{=name}}"

    - kind: CloudWatchLogStream
      type: aws_cloudwatch_log_stream
      description: A stream of a log group.
      id: "{{account}}/{{region}}/{{=log_group_name}}:{{=name}}"
      import: "{{=log_group_name}}:{{=name}}"

    - kind: CloudWatchMetricFilter
      type: aws_cloudwatch_log_metric_filter
      description: Makes a metric of the log events that match.
      <<: &ofLogGroup
        id: "{{account}}/{{region}}/{{=log_group_name}}:{{=name}}"
        importByIdentity: true

    - kind: CloudWatchSubscriptionFilter
      type: aws_cloudwatch_log_subscription_filter
      description: Sends on the log events that match.
      <<: *ofLogGroup
      fields:
        destination_arn: {name: destinationRef, ref: {kind: LambdaFunction, attribute: arn}}

    - kind: CloudWatchLogResourcePolicy
      type: aws_cloudwatch_log_resource_policy
      description: Lets services write to the account's log groups.
      id: "{{account}}/{{region}}/{{=policy_name}}"
      import: "{{=policy_name}}"
      fields:
        policy_name: {from: name}
        policy_document: {type: object, variables: {name: policyRefs, attribute: arn}}
        resource_arn: {omit: true}

    - kind: CloudWatchMetricAlarm
      type: aws_cloudwatch_metric_alarm
      description: Acts when a metric crosses a threshold.
      id: "{{account}}/{{region}}/{{=alarm_name}}"
      import: "{{=alarm_name}}"
      fields:
        alarm_name: {from: name}
        alarm_actions: &topics {ref: {kind: SNSTopic, attribute: arn}}
        ok_actions: *topics
        insufficient_data_actions: *topics

    - kind: CloudWatchDashboard
      type: aws_cloudwatch_dashboard
      description: A dashboard.
      # Every region shows the same dashboards.
      id: "{{account}}/{{dashboard_name}}"
      import: "{{dashboard_name}}"
      fields:
        dashboard_name: {from: name}
        dashboard_body: {type: object, variables: {name: dashboardBodyRefs, attribute: arn}}

    - kind: CloudWatchLogDestination
      type: aws_cloudwatch_log_destination
      description: A stream that other accounts can send their logs to.
      id: "{{account}}/{{region}}/{{name}}"
      import: "{{name}}"
      fields:
        target_arn: {aliases: {streamRef: {ref: {kind: KinesisStream, attribute: arn}}}}

    - kind: CloudWatchLogDestinationPolicy
      type: aws_cloudwatch_log_destination_policy
      description: Who may send logs to a destination. It stays until the destination is deleted.
      id: "{{account}}/{{region}}/{{destination_name}}"
      import: "{{destination_name}}"
      fields:
        destination_name: {name: destinationRef, ref: {kind: CloudWatchLogDestination}}
        access_policy: {type: object, variables: {name: policyRefs, attribute: arn}}
        force_update: {local: true}
