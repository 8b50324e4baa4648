apiVersion: pontoon.dev/v1alpha1
kind: ServiceMapping
metadata:
  name: lambda.aws
spec:
  service: aws-lambda
  group: lambda.aws.pontoon.dev
  provider: {name: aws}
  resources:
    - kind: LambdaFunction
      type: aws_lambda_function
      description: A function, whose code is in S3 or in a container image.
      id: "{{account}}/{{region}}/{{function_name}}"
      import: "{{function_name}}"
      fields:
        function_name: {from: name}
        role: {ref: {kind: IAMRole, attribute: arn}}
        s3_bucket: {ref: {kind: S3Bucket}, unreadable: true}
        s3_key: {unreadable: true}
        s3_object_version: {unreadable: true}
        source_code_hash: {unreadable: true}
        # It would read the controller's disk.
        filename: {omit: true}
        publish: {local: true}
        publish_to: {local: true}
        replace_security_groups_on_destroy: {local: true}
        replacement_security_group_ids: {omit: true}
        vpc_config.subnet_ids: {name: subnetRefs, ref: {kind: EC2Subnet}}
        vpc_config.security_group_ids: {name: securityGroupRefs, ref: {kind: EC2SecurityGroup}}
        logging_config.log_group: {ref: {kind: CloudWatchLogGroup}}
        dead_letter_config.target_arn:
          name: targetRef
          refs: [{kind: SQSQueue, attribute: arn, default: true}, {kind: SNSTopic, attribute: arn}]
        ephemeral_storage.size: {description: "The size, in MB."}

    - kind: LambdaAlias
      type: aws_lambda_alias
      description: A name for a version of a function.
      id: "{{account}}/{{region}}/{{function_name}}/{{name}}"
      import: "{{function_name}}/{{name}}"
      fields:
        function_name: &function {name: functionRef, ref: {kind: LambdaFunction}}

    - kind: LambdaPermission
      type: aws_lambda_permission
      description: Lets a principal invoke a function.
      id: "{{account}}/{{region}}/{{function_name}}[:{{qualifier}}]/{{statement_id}}"
      importByIdentity: true
      fields:
        function_name: *function
        statement_id: {from: name}
        statement_id_prefix: {omit: true}
        source_arn:
          name: sourceRef
          refs:
            - {kind: EventBridgeRule, attribute: arn, default: true}
            - {kind: S3Bucket, attribute: arn}
            - {kind: SNSTopic, attribute: arn}
            - {kind: ELBTargetGroup, attribute: arn}

    - kind: LambdaEventSourceMapping
      type: aws_lambda_event_source_mapping
      description: Invokes a function with the records of a queue or a stream.
      id: "{{account}}/{{region}}/{{uuid}}"
      import: "{{uuid}}"
      find: {list: true}
      health: {state: "self.?state", message: "self.?state_transition_reason", pending: [Creating, Enabling]}
      fields:
        function_name: {name: functionRef, ref: {kind: LambdaFunction, attribute: arn}}
        event_source_arn:
          name: eventSourceRef
          refs:
            - {kind: SQSQueue, attribute: arn, default: true}
            - {kind: DynamoDBTable, attribute: stream_arn}
            - {kind: KinesisStream, attribute: arn}
        # They move as records flow, and status would be rewritten at each re-check.
        last_modified: {omit: true}
        last_processing_result: {omit: true}
        amazon_managed_kafka_event_source_config.schema_registry_config.access_config: {description: The credentials for the schema registry.}
        self_managed_kafka_event_source_config.schema_registry_config.access_config: {description: The credentials for the schema registry.}
        amazon_managed_kafka_event_source_config.schema_registry_config.schema_validation_config.attribute: {description: "The part of a record that is checked, KEY or VALUE."}
        self_managed_kafka_event_source_config.schema_registry_config.schema_validation_config.attribute: {description: "The part of a record that is checked, KEY or VALUE."}
        filter_criteria.filter.pattern: {description: The JSON pattern that records must match.}
        scaling_config: {description: The most calls at once for a queue.}

    - kind: LambdaFunctionURL
      type: aws_lambda_function_url
      description: An HTTPS address for a function.
      id: "{{account}}/{{region}}/{{function_name}}[/{{qualifier}}]"
      import: "{{function_name}}[/{{qualifier}}]"
      fields:
        function_name: *function
