apiVersion: pontoon.dev/v1alpha1
kind: ServiceMapping
metadata:
  name: ecr.aws
spec:
  service: aws-ecr
  group: ecr.aws.pontoon.dev
  provider: {name: aws}
  resources:
    - kind: ECRRepository
      type: aws_ecr_repository
      description: A repository of container images.
      id: "{{account}}/{{region}}/{{=name}}"
      import: "{{=name}}"
      fields:
        encryption_configuration.kms_key: {ref: {kind: KMSKey, attribute: arn}}

    - kind: ECRLifecyclePolicy
      type: aws_ecr_lifecycle_policy
      description: When a repository's images expire.
      <<: &ofRepository
        id: "{{account}}/{{region}}/{{=repository}}"
        import: "{{=repository}}"
        fields:
          repository: {ref: {kind: ECRRepository}}

    - kind: ECRRepositoryPolicy
      type: aws_ecr_repository_policy
      description: Who may use a repository.
      <<: *ofRepository

    - kind: ECRRegistryPolicy
      type: aws_ecr_registry_policy
      description: Who may replicate to an account's registry in one region.
      <<: &ofRegistry
        id: "{{account}}/{{region}}"
        import: "{{account}}"
        name: "-"

    - kind: ECRReplication
      type: aws_ecr_replication_configuration
      description: The registries that an account's images in one region are copied to.
      <<: *ofRegistry
      absentWhen: {replication_configuration.rule: []}
      fields:
        replication_configuration: {required: true}
        replication_configuration.rule.destination: {description: The registries that get the copies.}
