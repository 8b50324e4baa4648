# Types outside the catalogue, whose kinds are what pontoon scaffold prints.

- {type: aws_api_gateway_rest_api, kind: AwsApiGatewayRestApi, name: rest, creates: 'POST .*/restapis\?', spec: {description: before}, edit: {description: after}}
- {type: aws_apigatewayv2_api, kind: AwsApigatewayv2Api, name: gateway, creates: 'POST .*/v2/apis\?', spec: {protocolType: HTTP, description: before}, edit: {description: after}}
- {type: aws_glue_job, kind: AwsGlueJob, name: etl, spec: {timeout: 60, roleArn: &role "arn:aws:iam::123456789012:role/worker", command: {scriptLocation: "s3://archive/etl.py"}}}
- {type: aws_athena_workgroup, kind: AwsAthenaWorkgroup, name: analysts, creates: CreateWorkGroup}
- {type: aws_launch_configuration, kind: AwsLaunchConfiguration, name: launcher, spec: {imageId: ami-12c6146b, instanceType: t3.micro}}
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
- {type: aws_vpclattice_service_network, kind: AwsVpclatticeServiceNetwork, name: mesh, creates: 'POST .*/servicenetworks\?', fails: {delete: "moto: it lacks the call"}}
- {type: aws_sfn_activity, kind: AwsSfnActivity, name: approve, creates: CreateActivity}
- {type: aws_glue_catalog_database, kind: AwsGlueCatalogDatabase, name: lake, creates: CreateDatabase}
- {type: aws_config_retention_configuration, kind: AwsConfigRetentionConfiguration, name: retention, creates: PutRetentionConfiguration,
   spec: {retentionPeriodInDays: 90}, edit: {retentionPeriodInDays: 180},
   fails: {kill: "Pontoon: its schema says that AWS names it, and it has no tags, so the object stops at `CreateUnconfirmed`"}}
- {kind: SQSQueue, name: orders-in}
- {kind: SQSQueue, name: orders-dead}
- type: aws_sqs_queue_redrive_policy
  kind: AwsSqsQueueRedrivePolicy
  name: orders-retries
  after: [orders-in, orders-dead]
  spec:
    queueUrl: https://sqs.us-east-1.amazonaws.com/123456789012/orders-in
    redrivePolicy: '{"deadLetterTargetArn":"arn:aws:sqs:us-east-1:123456789012:orders-dead","maxReceiveCount":3}'
  edit: {redrivePolicy: '{"deadLetterTargetArn":"arn:aws:sqs:us-east-1:123456789012:orders-dead","maxReceiveCount":7}'}
- type: aws_kinesis_firehose_delivery_stream
  kind: AwsKinesisFirehoseDeliveryStream
  name: hose
  creates: CreateDeliveryStream
  spec: {destination: extended_s3, extendedS3Configuration: {roleArn: *role, bucketArn: "arn:aws:s3:::history"}}
- {type: aws_appsync_graphql_api, kind: AwsAppsyncGraphqlApi, name: graph, creates: 'POST appsync.*/v1/apis\?', spec: {authenticationType: API_KEY}}
- {type: aws_batch_job_definition, kind: AwsBatchJobDefinition, name: report, creates: 'POST .*/registerjobdefinition\?',
   spec: {type: container, containerProperties: '{"image":"busybox","command":["true"],"memory":128,"vcpus":1}'}}
- {type: aws_cloudfront_distribution, kind: AwsCloudfrontDistribution, name: edge, creates: 'POST .*/distribution/?\?.*',
   spec: {enabled: false, origin: [{domainName: shop.example, originId: shop, customOriginConfig: {httpPort: 80, httpsPort: 443, originProtocolPolicy: https-only, originSslProtocols: [TLSv1.2]}}],
          defaultCacheBehavior: {allowedMethods: [GET, HEAD], cachedMethods: [GET, HEAD], targetOriginId: shop, viewerProtocolPolicy: https-only, forwardedValues: {queryString: false, cookies: {forward: none}}},
          restrictions: {geoRestriction: {restrictionType: none}}, viewerCertificate: {cloudfrontDefaultCertificate: true}}}
- {type: aws_sagemaker_model, kind: AwsSagemakerModel, name: ranker, creates: CreateModel,
   spec: {name: ranker, executionRoleArn: *role, primaryContainer: {image: "123456789012.dkr.ecr.us-east-1.amazonaws.com/ranker:1"}}}
- {type: aws_subnet, kind: AwsSubnet, name: lab-a, creates: CreateSubnet, spec: {vpcRef: {name: lab}, cidrBlock: 10.9.1.0/24, availabilityZone: us-east-1a}}
- {type: aws_redshift_subnet_group, kind: AwsRedshiftSubnetGroup, name: warehouse, creates: CreateClusterSubnetGroup, spec: {subnetRefs: [{name: lab-a}]}}
- {type: aws_memorydb_subnet_group, kind: AwsMemorydbSubnetGroup, name: sessions, creates: CreateSubnetGroup, spec: {subnetRefs: [{name: lab-a}]}}
- {type: aws_glue_crawler, kind: AwsGlueCrawler, name: finder, creates: CreateCrawler, after: [lake], spec: {databaseName: lake, role: *role, s3Target: [{path: "s3://history"}]}}
- {type: aws_glue_trigger, kind: AwsGlueTrigger, name: on-demand, creates: CreateTrigger, after: [etl], spec: {type: ON_DEMAND, actions: [{jobName: etl}]}}
- {type: aws_s3_bucket_object, kind: AwsS3BucketObject, name: notice, after: [history], spec: {bucket: history, key: notice.txt}}
- {type: aws_cloudformation_stack, kind: AwsCloudformationStack, name: legacy, creates: CreateStack, spec: {templateBody: '{"Resources":{"Topic":{"Type":"AWS::SNS::Topic"}}}'}}
- {type: aws_config_configuration_recorder_status, kind: AwsConfigConfigurationRecorderStatus, name: recording, after: [channel], spec: {name: recorder, isEnabled: true}, edit: {isEnabled: false}}
