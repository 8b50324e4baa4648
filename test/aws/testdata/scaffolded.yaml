# Types outside the catalogue, whose kinds are what pontoon scaffold prints.

- {type: aws_api_gateway_rest_api, kind: AwsApiGatewayRestApi, name: rest, creates: 'POST .*/restapis\?', spec: {description: before}, edit: {description: after}}
- {type: aws_apigatewayv2_api, kind: AwsApigatewayv2Api, name: gateway, creates: 'POST .*/v2/apis\?', spec: {protocolType: HTTP, description: before}, edit: {description: after}}
- {type: aws_glue_job, kind: AwsGlueJob, name: etl, spec: {timeout: 60, roleArn: &role "arn:aws:iam::123456789012:role/worker", command: {scriptLocation: "s3://archive/etl.py"}}}
- {type: aws_kinesis_stream, kind: AwsKinesisStream, name: clicks, creates: CreateStream, spec: {shardCount: 1},
   id: "arn:aws:kinesis:us-east-1:123456789012:stream/clicks", fails: {kill: "moto: it drops the tags of the creation"}}
- {type: aws_athena_workgroup, kind: AwsAthenaWorkgroup, name: analysts, creates: CreateWorkGroup}
- {type: aws_efs_file_system, kind: AwsEfsFileSystem, name: files, creates: 'POST .*/file-systems\?'}
- type: aws_autoscaling_group
  kind: AwsAutoscalingGroup
  name: fleet
  spec: {minSize: 0, maxSize: 2, availabilityZones: [us-east-1a], launchTemplate: {name: fleet-template}}
  edit: {maxSize: 7}
- {type: aws_launch_configuration, kind: AwsLaunchConfiguration, name: launcher, spec: {imageId: ami-12c6146b, instanceType: t3.micro}}
- type: aws_autoscaling_schedule
  kind: AwsAutoscalingSchedule
  name: at-night
  spec: {autoscalingGroupRef: {name: fleet}, scheduledActionName: at-night, recurrence: 0 22 * * *, minSize: 0, maxSize: 1, desiredCapacity: 0}
  edit: {recurrence: 0 23 * * *}
- type: aws_autoscaling_lifecycle_hook
  kind: AwsAutoscalingLifecycleHook
  name: drain
  spec: {autoscalingGroupRef: {name: fleet}, lifecycleTransition: "autoscaling:EC2_INSTANCE_TERMINATING", heartbeatTimeout: 60}
  edit: {heartbeatTimeout: 120}
- {type: aws_s3_account_public_access_block, kind: AwsS3AccountPublicAccessBlock, name: account, spec: {blockPublicAcls: true}, edit: {ignorePublicAcls: true}}
- {type: aws_config_configuration_aggregator, kind: AwsConfigConfigurationAggregator, name: accounts, spec: {accountAggregationSource: {accountIds: ["123456789012"], allRegions: true}}}
- {type: aws_config_configuration_recorder, kind: AwsConfigConfigurationRecorder, name: recorder, spec: {recordingGroup: {allSupported: false, resourceTypes: ["AWS::S3::Bucket"]}, roleArn: *role}, edit: {roleArn: "arn:aws:iam::123456789012:role/other"},
   fails: {update: "moto: it refuses its own recording group when the provider sends that back"}}
- type: aws_sns_topic_policy
  kind: AwsSnsTopicPolicy
  name: news-policy
  after: [news]
  spec: {arn: "arn:aws:sns:us-east-1:123456789012:news", policy: &before '{"Version":"2012-10-17","Id":"before","Statement":[{"Effect":"Allow","Principal":"*","Action":"*","Resource":"*"}]}'}
  edit: {policy: &after '{"Version":"2012-10-17","Id":"after","Statement":[{"Effect":"Allow","Principal":"*","Action":"*","Resource":"*"}]}'}
- {kind: SNSTopic, name: news}
- type: aws_route53_resolver_rule
  kind: AwsRoute53ResolverRule
  name: corp-dns
  creates: CreateResolverRule
  spec: {domainName: corp.example, ruleType: SYSTEM}
- {type: aws_glue_resource_policy, kind: AwsGlueResourcePolicy, name: glue-policy, spec: {policy: '{"Version":"2012-10-17","Id":"before","Statement":[{"Effect":"Allow","Principal":"*","Action":"glue:GetTable","Resource":"*"}]}'}, edit: {policy: '{"Version":"2012-10-17","Id":"after","Statement":[{"Effect":"Allow","Principal":"*","Action":"glue:GetTable","Resource":"*"}]}'}}
- {type: aws_secretsmanager_secret, kind: AwsSecretsmanagerSecret, name: shared-secret, spec: {recoveryWindowInDays: 0}}
- type: aws_secretsmanager_secret_policy
  kind: AwsSecretsmanagerSecretPolicy
  name: shared-secret-policy
  spec: {secretRef: {name: shared-secret}, policy: *before}
  edit: {policy: *after}
- {type: aws_vpc, kind: AwsVpc, name: lab, creates: CreateVpc, spec: {cidrBlock: 10.9.0.0/16}}
- {kind: S3Bucket, name: history, unlabelled: true}
- type: aws_config_delivery_channel
  kind: AwsConfigDeliveryChannel
  name: channel
  after: [recorder, history]
  spec: {s3BucketName: history, s3KeyPrefix: before}
  edit: {s3KeyPrefix: after}
- type: aws_config_config_rule
  kind: AwsConfigConfigRule
  name: versioned
  after: [recorder]
  spec: {source: {owner: AWS, sourceIdentifier: S3_BUCKET_VERSIONING_ENABLED}}
- {kind: EC2LaunchTemplate, name: fleet-template, creates: CreateLaunchTemplate, spec: {imageId: ami-12c6146b, instanceType: t3.micro}, edit: {instanceType: t3.small}}
- {type: aws_efs_access_point, kind: AwsEfsAccessPoint, name: shared-files, creates: 'POST .*/access-points\?', spec: {fileSystemRef: {name: files}}}
- {type: aws_vpclattice_service_network, kind: AwsVpclatticeServiceNetwork, name: mesh, creates: 'POST .*/servicenetworks\?', fails: {delete: "moto: it lacks the call"}}
- type: aws_kinesis_resource_policy
  kind: AwsKinesisResourcePolicy
  name: clicks-policy
  after: [clicks]
  spec: {resourceArn: "arn:aws:kinesis:us-east-1:123456789012:stream/clicks", policy: *before}
  edit: {policy: *after}
