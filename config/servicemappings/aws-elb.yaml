apiVersion: pontoon.dev/v1alpha1
kind: ServiceMapping
metadata:
  name: elb.aws
spec:
  service: aws-elb
  group: elb.aws.pontoon.dev
  provider: {name: aws}
  resources:
    - kind: ELBLoadBalancer
      type: aws_lb
      description: An application, network or gateway load balancer.
      <<: &byARN
        id: "{{account}}/{{region}}/{{=arn}}"
        import: "{{=arn}}"
        find: {list: true}
      fields:
        subnets: {name: subnetRefs, ref: {kind: EC2Subnet}}
        security_groups: {name: securityGroupRefs, ref: {kind: EC2SecurityGroup}}
        subnet_mapping.subnet_id: {name: subnetRef, ref: {kind: EC2Subnet}}
        subnet_mapping.allocation_id: {name: elasticIpRef, ref: {kind: EC2ElasticIP}}
        access_logs.bucket: {ref: {kind: S3Bucket}}

    - kind: ELBTargetGroup
      type: aws_lb_target_group
      description: Where a load balancer sends requests.
      <<: *byARN

    - kind: ELBListener
      type: aws_lb_listener
      description: A port of a load balancer.
      <<: *byARN
      find: {list: true, arguments: [load_balancer_arn]}
      # AWS answers the creation of an equal listener with the one that exists.
      mayOverwrite: true
      fields:
        load_balancer_arn: {name: loadBalancerRef, ref: {kind: ELBLoadBalancer, attribute: arn}}
        certificate_arn: {name: certificateRef, ref: {kind: ACMCertificate, attribute: arn}}
        default_action.target_group_arn: &targetGroup {name: targetGroupRef, ref: {kind: ELBTargetGroup, attribute: arn}}
        default_action.forward.target_group.arn: *targetGroup
        default_action.authenticate_oidc.client_secret: {unreadable: true}

    - kind: ELBListenerRule
      type: aws_lb_listener_rule
      description: What a listener does with the requests that match.
      <<: *byARN
      find: {list: true, arguments: [listener_arn]}
      fields:
        listener_arn: {name: listenerRef, ref: {kind: ELBListener, attribute: arn}}
        action.target_group_arn: *targetGroup
        action.forward.target_group.arn: *targetGroup
        action.authenticate_oidc.client_secret: {unreadable: true}

    - kind: ELBTargetGroupAttachment
      type: aws_lb_target_group_attachment
      description: Makes a machine, an address or a function a target of a group.
      id: "{{account}}/{{region}}/{{target_id}}[/port/{{port}}][/zone/{{availability_zone}}]/group/{{=target_group_arn}}"
      importByIdentity: true
      name: "-"
      fields:
        target_group_arn: *targetGroup
        target_id:
          description: "The ID of a machine, an IP address, or the ARN of a function."
          aliases:
            instanceRef: {ref: {kind: EC2Instance}}
            functionRef: {ref: {kind: LambdaFunction, attribute: arn}}
        quic_server_id: {omit: true}
