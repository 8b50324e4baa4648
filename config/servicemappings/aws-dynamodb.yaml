apiVersion: pontoon.dev/v1alpha1
kind: ServiceMapping
metadata:
  name: dynamodb.aws
spec:
  service: aws-dynamodb
  group: dynamodb.aws.pontoon.dev
  provider: {name: aws}
  resources:
    - kind: DynamoDBTable
      type: aws_dynamodb_table
      description: A table, with its indexes and replicas.
      id: "{{account}}/{{region}}/{{name}}"
      import: "{{name}}"
      fields:
        server_side_encryption.kms_key_arn: {name: kmsKeyRef, ref: {kind: KMSKey, attribute: arn}}
        import_table: {createOnly: true}
        restore_backup_arn: {createOnly: true}
        restore_date_time: {createOnly: true}
        restore_source_name: {createOnly: true}
        restore_source_table_arn: {createOnly: true}
        restore_to_latest_time: {createOnly: true}
        ttl: {description: Deletes items once the time in an attribute has passed.}

    - kind: DynamoDBResourcePolicy
      type: aws_dynamodb_resource_policy
      description: A table's policy.
      id: "{{account}}/{{region}}/{{=resource_arn}}"
      import: "{{=resource_arn}}"
      fields:
        resource_arn: {name: tableRef, ref: {kind: DynamoDBTable, attribute: arn}}
        confirm_remove_self_resource_access: {local: true}
