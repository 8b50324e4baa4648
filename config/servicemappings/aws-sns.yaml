apiVersion: pontoon.dev/v1alpha1
kind: ServiceMapping
metadata:
  name: sns.aws
spec:
  service: aws-sns
  group: sns.aws.pontoon.dev
  provider: {name: aws}
  resources:
    - kind: SNSTopic
      type: aws_sns_topic
      description: A topic, with its policy.
      id: "{{account}}/{{region}}/{{name}}"
      import: "arn:{{partition}}:sns:{{region}}:{{account}}:{{name}}"
      fields:
        kms_master_key_id: {name: kmsKeyRef, ref: {kind: KMSKey, attribute: arn}}
        delivery_policy: {type: object}
        archive_policy: {type: object}

    - kind: SNSSubscription
      type: aws_sns_topic_subscription
      description: Delivers a topic's messages to an endpoint.
      id: "{{account}}/{{region}}/{{=arn}}"
      import: "{{=arn}}"
      find: {list: true, arguments: [topic_arn], unique: [topic_arn, protocol, endpoint]}
      # AWS answers the creation of an equal subscription with the one that exists.
      mayOverwrite: true
      health: {state: "self.?pending_confirmation.orValue(false) ? 'PendingConfirmation' : 'Confirmed'", pending: [PendingConfirmation]}
      fields:
        topic_arn: {name: topicRef, ref: {kind: SNSTopic, attribute: arn}}
        endpoint: {refs: [{kind: SQSQueue, attribute: arn, default: true}, {kind: LambdaFunction, attribute: arn}]}
        subscription_role_arn: {name: roleRef, ref: {kind: IAMRole, attribute: arn}}
        filter_policy: {type: object}
        # The provider refuses a scope without a policy, even one that it has read.
        filter_policy_scope: {singleUse: true}
        delivery_policy: {type: object}
        redrive_policy: {type: object, variables: {name: redrivePolicyRefs, attribute: arn}}
        confirmation_timeout_in_minutes: {local: true}
        endpoint_auto_confirms: {local: true}

    - kind: SNSPlatformApplication
      type: aws_sns_platform_application
      description: The credentials with which SNS pushes to a mobile application.
      id: "{{account}}/{{region}}/{{platform}}/{{name}}"
      import: "arn:{{partition}}:sns:{{region}}:{{account}}:app/{{platform}}/{{name}}"
      fields:
        platform_credential: &credential {unreadable: true, sendOnAdoption: true}
        platform_principal: *credential
