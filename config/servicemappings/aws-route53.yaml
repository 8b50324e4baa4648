apiVersion: pontoon.dev/v1alpha1
kind: ServiceMapping
metadata:
  name: route53.aws
spec:
  service: aws-route53
  group: route53.aws.pontoon.dev
  provider: {name: aws}
  resources:
    - kind: Route53Zone
      type: aws_route53_zone
      description: A hosted zone, with the VPCs that see it if it is private.
      id: "{{account}}/{{zone_id}}"
      import: "{{zone_id}}"
      # AWS takes its tags only once it exists.
      find: {list: true, mark: comment}
      fields:
        comment: {default: Managed by Pontoon}
        vpc.vpc_id: {name: vpcRef, ref: {kind: EC2VPC}}

    - kind: Route53Record
      type: aws_route53_record
      description: The records of one name and type in a zone.
      id: "{{account}}/{{zone_id}}/{{name}}/{{type}}[/{{=set_identifier}}]"
      importByIdentity: true
      name: name
      fields:
        zone_id: {name: zoneRef, ref: {kind: Route53Zone}}
        health_check_id: {name: healthCheckRef, ref: {kind: Route53HealthCheck}}
        alias.name: {aliases: {loadBalancerRef: {ref: {kind: ELBLoadBalancer, attribute: dns_name}}}}
        alias.zone_id: {aliases: {loadBalancerZoneRef: {ref: {kind: ELBLoadBalancer, attribute: zone_id}}}}
        # The adopt annotation decides what happens to a record that exists.
        allow_overwrite: {omit: true}
        ttl: {description: How many seconds resolvers may keep the answer.}

    - kind: Route53HealthCheck
      type: aws_route53_health_check
      description: Watches an endpoint, for records that fail over.
      id: "{{account}}/{{id}}"
      import: "{{id}}"
      status: {id: {from: id}}
      # AWS indexes the tags of its global services in one region.
      find:
        source: aws_resourcegroupstaggingapi_resources
        values: {region: us-east-1, tag_filter: [{key: pontoon-owner, values: ["{{owner}}"]}]}
        names: resource_tag_mapping_list.resource_arn
      fields:
        reference_name: {createOnly: true}
