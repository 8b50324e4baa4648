apiVersion: pontoon.dev/v1alpha1
kind: ServiceMapping
metadata:
  name: iam.aws
spec:
  service: aws-iam
  group: iam.aws.pontoon.dev
  provider: {name: aws}
  resources:
    - kind: IAMRole
      type: aws_iam_role
      description: An identity that services and other principals assume. Its policies are objects of their own.
      <<: &named
        id: "{{account}}/{{name}}"
        import: "{{name}}"
      fields:
        assume_role_policy: {type: object, variables: {name: policyRefs, attribute: arn}}
        permissions_boundary: &boundary {ref: {kind: IAMManagedPolicy, attribute: arn}}
        force_detach_policies: {local: true}
        inline_policy: {omit: true}
        managed_policy_arns: {omit: true}

    - kind: IAMRolePolicy
      type: aws_iam_role_policy
      description: A policy that is part of a role.
      id: "{{account}}/{{role}}/{{name}}"
      import: "{{role}}:{{name}}"
      fields:
        role: &role {ref: {kind: IAMRole}}

    - kind: IAMRolePolicyAttachment
      type: aws_iam_role_policy_attachment
      description: Gives a managed policy to a role.
      id: "{{account}}/{{role}}/{{=policy_arn}}"
      importByIdentity: true
      fields:
        role: *role
        policy_arn: &managedPolicy {name: policyRef, ref: {kind: IAMManagedPolicy, attribute: arn}}

    - kind: IAMManagedPolicy
      type: aws_iam_policy
      description: A policy that can be attached to roles, users and groups.
      id: "{{account}}/{{name}}"
      import: "arn:{{partition}}:iam::{{account}}:policy{{=path}}{{name}}"
      fields:
        path: {default: /}
        delay_after_policy_creation_in_ms: {local: true}
        # Other objects change it, which is no reason to write this one's status.
        attachment_count: {omit: true}

    - kind: IAMUser
      type: aws_iam_user
      description: A person or a program with long-lived credentials.
      <<: *named
      fields:
        permissions_boundary: *boundary

    - kind: IAMUserPolicy
      type: aws_iam_user_policy
      description: A policy that is part of a user.
      id: "{{account}}/{{user}}/{{name}}"
      import: "{{user}}:{{name}}"
      fields:
        user: &user {ref: {kind: IAMUser}}

    - kind: IAMUserPolicyAttachment
      type: aws_iam_user_policy_attachment
      description: Gives a managed policy to a user.
      id: "{{account}}/{{user}}/{{=policy_arn}}"
      importByIdentity: true
      fields:
        user: *user
        policy_arn: *managedPolicy

    - kind: IAMGroup
      type: aws_iam_group
      description: A group of users.
      <<: *named

    - kind: IAMGroupPolicy
      type: aws_iam_group_policy
      description: A policy that is part of a group.
      id: "{{account}}/{{group}}/{{name}}"
      import: "{{group}}:{{name}}"
      fields:
        group: &group {ref: {kind: IAMGroup}}

    - kind: IAMGroupPolicyAttachment
      type: aws_iam_group_policy_attachment
      description: Gives a managed policy to a group.
      id: "{{account}}/{{group}}/{{=policy_arn}}"
      importByIdentity: true
      fields:
        group: *group
        policy_arn: *managedPolicy

    - kind: IAMGroupMembership
      type: aws_iam_user_group_membership
      description: Puts a user in a group.
      id: "{{account}}/{{user}}/{{group}}"
      import: "{{user}}/{{group}}"
      name: "-"
      absentWhen: {groups: []}
      fields:
        user: *user
        group: {<<: *group, virtual: true, required: true}
        groups: {template: "{{group}}"}

    - kind: IAMInstanceProfile
      type: aws_iam_instance_profile
      description: Gives a role to EC2 instances.
      <<: *named
      fields:
        role: *role

    - kind: IAMOpenIDConnectProvider
      type: aws_iam_openid_connect_provider
      description: An issuer of tokens that roles can trust, such as an EKS cluster.
      id: "{{account}}/{{=arn}}"
      import: "{{=arn}}"
      find: {source: aws_iam_openid_connect_provider, arguments: [url], values: {}, absent: "empty result|couldn't find|no matching"}

    - kind: IAMAccountPasswordPolicy
      type: aws_iam_account_password_policy
      description: The rules for the passwords of an account's users. An account has one.
      id: "{{account}}/password-policy"
      import: iam-account-password-policy
      name: "-"

    - kind: IAMAccountAlias
      type: aws_iam_account_alias
      description: The name in an account's sign-in address. An account has one.
      id: "{{account}}/{{account_alias}}"
      import: "{{account_alias}}"
      fields:
        account_alias: {from: name}
