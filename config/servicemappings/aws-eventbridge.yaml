apiVersion: pontoon.dev/v1alpha1
kind: ServiceMapping
metadata:
  name: eventbridge.aws
spec:
  service: aws-eventbridge
  group: eventbridge.aws.pontoon.dev
  provider: {name: aws}
  resources:
    - kind: EventBridgeBus
      type: aws_cloudwatch_event_bus
      description: An event bus.
      id: "{{account}}/{{region}}/{{=name}}"
      import: "{{=name}}"
      fields:
        kms_key_identifier: &key {name: kmsKeyRef, ref: {kind: KMSKey, attribute: arn}}
        dead_letter_config.arn: &queue {name: queueRef, ref: {kind: SQSQueue, attribute: arn}}

    - kind: EventBridgeRule
      type: aws_cloudwatch_event_rule
      description: Matches events, or fires on a schedule.
      id: "{{account}}/{{region}}/{{=event_bus_name}}/{{name}}"
      import: "{{=event_bus_name}}/{{name}}"
      fields:
        event_bus_name: &bus {name: eventBusRef, ref: {kind: EventBridgeBus}, default: default}
        event_pattern: {type: object, variables: {name: eventPatternRefs, attribute: arn}}
        is_enabled: {omit: true}
        force_destroy: {local: true, description: Whether a rule that another service manages is deleted too.}

    - kind: EventBridgeTarget
      type: aws_cloudwatch_event_target
      description: Where a rule sends its events.
      id: "{{account}}/{{region}}/{{=event_bus_name}}/{{rule}}/{{target_id}}"
      importByIdentity: true
      fields:
        event_bus_name: *bus
        rule: {ref: {kind: EventBridgeRule}}
        target_id: {from: name}
        arn: &target
          name: targetRef
          refs:
            - {kind: LambdaFunction, attribute: arn, default: true}
            - {kind: SQSQueue, attribute: arn}
            - {kind: SNSTopic, attribute: arn}
            - {kind: ECSCluster, attribute: arn}
            - {kind: EventBridgeBus, attribute: arn}
            - {kind: CloudWatchLogGroup, attribute: arn}
            - {kind: EventBridgeAPIDestination, attribute: arn}
        dead_letter_config.arn: *queue
        ecs_target.task_definition_arn: {name: taskDefinitionRef, ref: {kind: ECSTaskDefinition, attribute: arn}}
        force_destroy: {local: true, description: Whether a target of a rule that another service manages is deleted too.}

    - kind: EventBridgeArchive
      type: aws_cloudwatch_event_archive
      description: Keeps a bus's events for replay.
      id: "{{account}}/{{region}}/{{name}}"
      import: "{{name}}"
      fields:
        event_source_arn: {name: eventBusRef, ref: {kind: EventBridgeBus, attribute: arn}}
        event_pattern: {type: object}
        kms_key_identifier: *key

    - kind: EventBridgeScheduleGroup
      type: aws_scheduler_schedule_group
      description: A group of schedules. Deleting it deletes them.
      id: "{{account}}/{{region}}/{{name}}"
      import: "{{name}}"

    - kind: EventBridgeSchedule
      type: aws_scheduler_schedule
      description: Calls a target on a schedule.
      id: "{{account}}/{{region}}/{{group_name}}/{{name}}"
      import: "{{group_name}}/{{name}}"
      fields:
        group_name: {name: groupRef, ref: {kind: EventBridgeScheduleGroup}, default: default}
        target.arn: *target
        target.role_arn: {name: roleRef, ref: {kind: IAMRole, attribute: arn}}
        target.dead_letter_config.arn: *queue

    - kind: EventBridgeBusPolicy
      type: aws_cloudwatch_event_bus_policy
      description: Who may put events on a bus.
      id: "{{account}}/{{region}}/{{=event_bus_name}}"
      import: "{{=event_bus_name}}"
      fields:
        event_bus_name: *bus

    - kind: EventBridgeConnection
      type: aws_cloudwatch_event_connection
      description: The credentials for an API destination.
      id: "{{account}}/{{region}}/{{name}}"
      import: "{{name}}"
      fields:
        auth_parameters: {unreadable: true}
        kms_key_identifier: *key
        authorization_type: {description: "API_KEY, BASIC or OAUTH_CLIENT_CREDENTIALS."}
        auth_parameters.basic.username: {description: The user's name.}
        auth_parameters.basic.password: {description: The password.}
        auth_parameters.invocation_http_parameters.header: {description: Headers to add to each call.}
        auth_parameters.invocation_http_parameters.query_string: {description: Query parameters to add to each call.}
        auth_parameters.oauth.oauth_http_parameters.header: {description: Headers to add to the request for a token.}
        auth_parameters.oauth.oauth_http_parameters.query_string: {description: Query parameters to add to the request for a token.}

    - kind: EventBridgeAPIDestination
      type: aws_cloudwatch_event_api_destination
      description: An HTTPS address that rules can send events to.
      id: "{{account}}/{{region}}/{{name}}"
      import: "{{name}}"
      fields:
        connection_arn: {name: connectionRef, ref: {kind: EventBridgeConnection, attribute: arn}}
