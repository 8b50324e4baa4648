apiVersion: pontoon.dev/v1alpha1
kind: ServiceMapping
metadata:
  name: secretsmanager.aws
spec:
  service: aws-secretsmanager
  group: secretsmanager.aws.pontoon.dev
  provider: {name: aws}
  resources:
    - kind: SecretsManagerSecret
      type: aws_secretsmanager_secret
      description: A secret, with its policy. Its value is a SecretsManagerSecretVersion.
      # The importer wants an ARN, which has a random end. A read takes the name.
      id: "{{account}}/{{region}}/{{=name}}"
      import: "{{=name}}"
      skipImport: true
      fields:
        force_overwrite_replica_secret: {local: true}

    - kind: SecretsManagerSecretVersion
      type: aws_secretsmanager_secret_version
      description: One value of a secret.
      id: "{{account}}/{{region}}/{{=secret_id}}|{{version_id}}"
      import: "{{=secret_id}}|{{version_id}}"
      # A version has no tags. After a crash, the current one counts if it has the declared value.
      find: {source: aws_secretsmanager_secret_version, arguments: [secret_id], values: {}, unique: [secret_string]}
      fields:
        secret_id: {name: secretRef, ref: {kind: SecretsManagerSecret, attribute: arn}}
