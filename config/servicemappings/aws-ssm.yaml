apiVersion: pontoon.dev/v1alpha1
kind: ServiceMapping
metadata:
  name: ssm.aws
spec:
  service: aws-ssm
  group: ssm.aws.pontoon.dev
  provider: {name: aws}
  resources:
    - kind: SSMParameter
      type: aws_ssm_parameter
      description: A value in Parameter Store.
      id: "{{account}}/{{region}}/{{=name}}"
      import: "{{=name}}"
      status: {arn: {from: arn}}
      exclusive: [[value, insecure_value]]
      fields:
        key_id: {name: kmsKeyRef, ref: {kind: KMSKey, attribute: arn}}
        arn: {omit: true}
        overwrite: {omit: true}

    - kind: SSMDocument
      type: aws_ssm_document
      description: A document of steps for Systems Manager to run.
      id: "{{account}}/{{region}}/{{name}}"
      import: "{{name}}"
      health: {state: "self.?status", pending: [Creating], failed: [Failed]}
      fields:
        attachments_source: {unreadable: true}
        target_type: {description: "The type of resource that it runs on, such as /AWS::EC2::Instance."}

    - kind: SSMMaintenanceWindow
      type: aws_ssm_maintenance_window
      description: When maintenance may run.
      id: "{{account}}/{{region}}/{{id}}"
      import: "{{id}}"
      status: {id: {from: id}}
      find: {source: aws_ssm_maintenance_windows, values: {}, names: ids}
