apiVersion: pontoon.dev/v1alpha1
kind: ServiceMapping
metadata:
  name: kinesis.aws
spec:
  service: aws-kinesis
  group: kinesis.aws.pontoon.dev
  provider: {name: aws}
  resources:
    - kind: KinesisStream
      type: aws_kinesis_stream
      description: A stream of records. Deleting it deletes them.
      id: "{{account}}/{{region}}/{{name}}"
      import: "{{name}}"
      absentError: couldn't find resource
      status: {arn: {from: arn}}
      fields:
        arn: {omit: true}
        encryption_type: {description: NONE or KMS.}
        retention_period: {description: How many hours records are kept.}
        enforce_consumer_deletion: {local: true}

    - kind: KinesisResourcePolicy
      type: aws_kinesis_resource_policy
      description: A stream's policy.
      id: "{{account}}/{{region}}/{{=resource_arn}}"
      import: "{{=resource_arn}}"
      fields:
        resource_arn: {name: streamRef, ref: {kind: KinesisStream, attribute: arn}, description: The stream.}
