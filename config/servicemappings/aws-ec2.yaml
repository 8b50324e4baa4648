apiVersion: pontoon.dev/v1alpha1
kind: ServiceMapping
metadata:
  name: ec2.aws
spec:
  service: aws-ec2
  group: ec2.aws.pontoon.dev
  provider: {name: aws}
  resources:
    - kind: EC2VPC
      type: aws_vpc
      description: A virtual private cloud.
      <<: &serverNamed
        id: "{{account}}/{{region}}/{{id}}"
        import: "{{id}}"
        status: {id: {from: id}}
      find: &byTag
        source: aws_vpc
        values: {filter: [{name: "tag:pontoon-owner", values: ["{{owner}}"]}]}
        absent: no matching|no results|empty result

    - kind: EC2Subnet
      type: aws_subnet
      description: A range of addresses of a VPC, in one availability zone.
      <<: *serverNamed
      find: {<<: *byTag, source: aws_subnet}

    - kind: EC2InternetGateway
      type: aws_internet_gateway
      description: A VPC's way to and from the internet.
      <<: *serverNamed
      find: {<<: *byTag, source: aws_internet_gateway}

    - kind: EC2EgressOnlyInternetGateway
      type: aws_egress_only_internet_gateway
      description: A VPC's way out to the internet, for IPv6.
      <<: *serverNamed

    - kind: EC2ElasticIP
      type: aws_eip
      description: A public IPv4 address.
      <<: *serverNamed
      find: {<<: *byTag, source: aws_eip}
      fields:
        instance: {name: instanceRef, ref: {kind: EC2Instance}}
        network_interface: {name: networkInterfaceRef, ref: {kind: EC2NetworkInterface}}
        address: {createOnly: true}

    - kind: EC2NATGateway
      type: aws_nat_gateway
      description: A private subnet's way out to the internet.
      <<: *serverNamed
      find: {<<: *byTag, source: aws_nat_gateway}
      fields:
        allocation_id: {name: elasticIpRef, ref: {kind: EC2ElasticIP}}

    - kind: EC2RouteTable
      type: aws_route_table
      description: A table of routes, each of which is an EC2Route.
      <<: *serverNamed
      find: {<<: *byTag, source: aws_route_table}
      fields:
        route: {omit: true}

    - kind: EC2Route
      type: aws_route
      description: One route of a route table.
      id: "{{account}}/{{region}}/{{route_table_id}}/[ipv4/{{=destination_cidr_block}}][ipv6/{{=destination_ipv6_cidr_block}}][list/{{=destination_prefix_list_id}}]"
      import: "{{route_table_id}}_[{{=destination_cidr_block}}][{{=destination_ipv6_cidr_block}}][{{=destination_prefix_list_id}}]"
      health: {state: "self.?state", failed: [blackhole]}
      exclusive:
        - [gateway_id, nat_gateway_id, egress_only_gateway_id, transit_gateway_id, vpc_endpoint_id, vpc_peering_connection_id,
           network_interface_id, carrier_gateway_id, local_gateway_id, core_network_arn]
      fields:
        route_table_id: &routeTable {name: routeTableRef, ref: {kind: EC2RouteTable}}
        destination_prefix_list_id: {name: destinationPrefixListRef, ref: {kind: EC2ManagedPrefixList}}
        gateway_id: &gateway {name: gatewayRef, refs: [{kind: EC2InternetGateway, default: true}, {kind: EC2VPNGateway}]}
        nat_gateway_id: {name: natGatewayRef, ref: {kind: EC2NATGateway}}
        egress_only_gateway_id: {name: egressOnlyGatewayRef, ref: {kind: EC2EgressOnlyInternetGateway}}
        transit_gateway_id: &transitGateway {name: transitGatewayRef, ref: {kind: EC2TransitGateway}}
        vpc_endpoint_id: {name: vpcEndpointRef, ref: {kind: EC2VPCEndpoint}}
        vpc_peering_connection_id: {name: vpcPeeringConnectionRef, ref: {kind: EC2VPCPeeringConnection}}
        network_interface_id: {name: networkInterfaceRef, ref: {kind: EC2NetworkInterface}}

    - kind: EC2RouteTableAssociation
      type: aws_route_table_association
      description: Makes a subnet or a gateway use a route table.
      id: "{{account}}/{{region}}/{{route_table_id}}/[subnet/{{=subnet_id}}][gateway/{{=gateway_id}}]"
      import: "[{{=subnet_id}}][{{=gateway_id}}]/{{route_table_id}}"
      absentError: No association found between|couldn't find resource|empty result
      fields:
        route_table_id: *routeTable
        gateway_id: *gateway

    - kind: EC2SecurityGroup
      type: aws_security_group
      description: A firewall, whose rules are objects of their own. A new one lets nothing in or out.
      <<: *serverNamed
      find: {<<: *byTag, source: aws_security_group}
      fields:
        description: {default: Managed by Pontoon}
        ingress: {omit: true}
        egress: {omit: true}
        revoke_rules_on_delete: {local: true}

    - kind: EC2SecurityGroupIngressRule
      type: aws_vpc_security_group_ingress_rule
      description: Lets traffic into a security group.
      <<: *serverNamed
      find: {<<: *byTag, source: aws_vpc_security_group_rule}
      fields: &rule
        referenced_security_group_id: {name: referencedSecurityGroupRef, ref: {kind: EC2SecurityGroup}}
        prefix_list_id: {name: prefixListRef, ref: {kind: EC2ManagedPrefixList}}

    - kind: EC2SecurityGroupEgressRule
      type: aws_vpc_security_group_egress_rule
      description: Lets traffic out of a security group.
      <<: *serverNamed
      find: {<<: *byTag, source: aws_vpc_security_group_rule}
      fields: *rule

    - kind: EC2NetworkACL
      type: aws_network_acl
      description: A stateless firewall for subnets, with its rules.
      <<: *serverNamed
      find: {<<: *byTag, source: aws_network_acls, names: ids}

    - kind: EC2VPCEndpoint
      type: aws_vpc_endpoint
      description: A private way from a VPC to a service.
      <<: *serverNamed
      find: {<<: *byTag, source: aws_vpc_endpoint}
      health: {state: "self.?state", pending: [pending, pendingAcceptance], failed: [failed, rejected, expired]}
      fields:
        route_table_ids: {name: routeTableRefs, ref: {kind: EC2RouteTable}}
        # Accepting is a second call, which a crash can leave out. An update makes it if the request is still pending.
        auto_accept: &autoAccept {unreadable: true, sendOnAdoption: true}

    - kind: EC2VPCPeeringConnection
      type: aws_vpc_peering_connection
      description: Joins two VPCs.
      <<: *serverNamed
      find: {<<: *byTag, source: aws_vpc_peering_connection}
      # AWS does not accept a connection by itself, so to wait would not help.
      health: {state: "self.?accept_status", pending: [initiating-request, provisioning], failed: [pending-acceptance]}
      fields:
        peer_vpc_id: {name: peerVpcRef, ref: {kind: EC2VPC}}
        auto_accept: *autoAccept

    - kind: EC2NetworkInterface
      type: aws_network_interface
      description: A network card in a subnet.
      <<: *serverNamed
      find: {<<: *byTag, source: aws_network_interface}
      fields:
        security_groups: &securityGroups {name: securityGroupRefs, ref: {kind: EC2SecurityGroup}}
        attachment.instance: {name: instanceRef, ref: {kind: EC2Instance}}

    - kind: EC2Instance
      type: aws_instance
      description: A virtual machine.
      <<: *serverNamed
      find: {<<: *byTag, source: aws_instance}
      health: {state: "self.?instance_state", pending: [pending], failed: [stopping, stopped, shutting-down]}
      fields:
        iam_instance_profile: {name: instanceProfileRef, ref: {kind: IAMInstanceProfile}}
        key_name: &keyPair {name: keyPairRef, ref: {kind: EC2KeyPair}}
        launch_template.id: {name: launchTemplateRef, ref: {kind: EC2LaunchTemplate}}
        root_block_device.kms_key_id: &key {name: kmsKeyRef, ref: {kind: KMSKey, attribute: arn}}
        ebs_block_device.kms_key_id: *key
        user_data_replace_on_change: {local: true}
        security_groups: {omit: true}
        network_interface: {omit: true}
        force_destroy: {local: true, description: Whether deletion first turns off the machine's protection from termination.}

    - kind: EC2LaunchTemplate
      type: aws_launch_template
      description: Settings for new machines. Each edit makes a new version.
      <<: *serverNamed
      find: {<<: *byTag, source: aws_launch_template}
      fields:
        key_name: *keyPair
        iam_instance_profile.name: {name: instanceProfileRef, ref: {kind: IAMInstanceProfile}}
        network_interfaces.subnet_id: {name: subnetRef, ref: {kind: EC2Subnet}}
        network_interfaces.security_groups: *securityGroups
        block_device_mappings.ebs.kms_key_id: *key
        update_default_version: {local: true}

    - kind: EC2KeyPair
      type: aws_key_pair
      description: A public key for SSH.
      id: "{{account}}/{{region}}/{{=key_name}}"
      import: "{{=key_name}}"
      fields:
        key_name: {from: name}
        key_name_prefix: {omit: true}
        public_key: {unreadable: true, exportFrom: {source: aws_key_pair, values: {include_public_key: true}}}

    - kind: EC2Volume
      type: aws_ebs_volume
      description: An EBS disk.
      <<: *serverNamed
      find: {<<: *byTag, source: aws_ebs_volume}
      fields:
        snapshot_id: {name: snapshotRef, ref: {kind: EC2Snapshot}}
        final_snapshot: {local: true}

    - kind: EC2Snapshot
      type: aws_ebs_snapshot
      description: A snapshot of an EBS disk.
      <<: *serverNamed
      find: {<<: *byTag, source: aws_ebs_snapshot}
      fields:
        volume_id: {name: volumeRef, ref: {kind: EC2Volume}}

    - kind: EC2ManagedPrefixList
      type: aws_ec2_managed_prefix_list
      description: A named list of address ranges, with its entries.
      <<: *serverNamed
      find: {<<: *byTag, source: aws_ec2_managed_prefix_list}

    - kind: EC2TransitGateway
      type: aws_ec2_transit_gateway
      description: A router between VPCs and other networks.
      <<: *serverNamed
      find: {<<: *byTag, source: aws_ec2_transit_gateway}

    - kind: EC2TransitGatewayVPCAttachment
      type: aws_ec2_transit_gateway_vpc_attachment
      description: Joins a VPC to a transit gateway.
      <<: *serverNamed
      find: {<<: *byTag, source: aws_ec2_transit_gateway_vpc_attachment}
      fields:
        transit_gateway_id: *transitGateway

    - kind: EC2TransitGatewayRouteTable
      type: aws_ec2_transit_gateway_route_table
      description: A transit gateway's table of routes.
      <<: *serverNamed
      find: {<<: *byTag, source: aws_ec2_transit_gateway_route_tables, names: ids}
      fields:
        transit_gateway_id: *transitGateway

    - kind: EC2CustomerGateway
      type: aws_customer_gateway
      description: Your end of a site-to-site VPN.
      <<: *serverNamed
      find: {<<: *byTag, source: aws_customer_gateway}

    - kind: EC2VPNGateway
      type: aws_vpn_gateway
      description: A VPC's end of a site-to-site VPN.
      <<: *serverNamed
      find: {<<: *byTag, source: aws_vpn_gateway}

    - kind: EC2FlowLog
      type: aws_flow_log
      description: Records the traffic of a VPC, a subnet or a network interface.
      <<: *serverNamed
      fields:
        iam_role_arn: {name: roleRef, ref: {kind: IAMRole, attribute: arn}}
        eni_id: {name: networkInterfaceRef, ref: {kind: EC2NetworkInterface}}
        transit_gateway_id: *transitGateway
        log_destination:
          refs: [{kind: CloudWatchLogGroup, attribute: arn, default: true}, {kind: S3Bucket, attribute: arn}]

    - kind: EC2VolumeAttachment
      type: aws_volume_attachment
      description: Attaches an EBS disk to a machine.
      id: "{{account}}/{{region}}/{{instance_id}}/{{volume_id}}/{{=device_name}}"
      importByIdentity: true
      name: "-"
      fields:
        instance_id: {name: instanceRef, ref: {kind: EC2Instance}}
        volume_id: {name: volumeRef, ref: {kind: EC2Volume}}
        force_detach: {local: true}
        stop_instance_before_detaching: {local: true}

    - kind: EC2TransitGatewayRoute
      type: aws_ec2_transit_gateway_route
      description: One static route of a transit gateway's table.
      id: "{{account}}/{{region}}/{{transit_gateway_route_table_id}}/{{=destination_cidr_block}}"
      import: "{{transit_gateway_route_table_id}}_{{=destination_cidr_block}}"
      name: "-"
      fields:
        transit_gateway_route_table_id: &gatewayRouteTable {name: routeTableRef, ref: {kind: EC2TransitGatewayRouteTable}}
        transit_gateway_attachment_id: &attachment {name: attachmentRef, ref: {kind: EC2TransitGatewayVPCAttachment}}

    - kind: EC2TransitGatewayRouteTableAssociation
      type: aws_ec2_transit_gateway_route_table_association
      description: Makes an attachment use a transit gateway's table. The attachment must not use the default one.
      <<: &ofAttachment
        id: "{{account}}/{{region}}/{{transit_gateway_route_table_id}}/{{transit_gateway_attachment_id}}"
        import: "{{transit_gateway_route_table_id}}_{{transit_gateway_attachment_id}}"
        name: "-"
      fields:
        transit_gateway_route_table_id: *gatewayRouteTable
        transit_gateway_attachment_id: *attachment
        # It would undo what another object declares.
        replace_existing_association: {omit: true}

    - kind: EC2TransitGatewayRouteTablePropagation
      type: aws_ec2_transit_gateway_route_table_propagation
      description: Adds an attachment's routes to a transit gateway's table.
      <<: *ofAttachment
      fields:
        transit_gateway_route_table_id: *gatewayRouteTable
        transit_gateway_attachment_id: *attachment

    - kind: EC2VPNConnection
      type: aws_vpn_connection
      description: The two tunnels of a site-to-site VPN.
      <<: *serverNamed
      find: {<<: *byTag, source: aws_vpn_connection, names: vpn_connection_id}
      fields:
        customer_gateway_id: {name: customerGatewayRef, ref: {kind: EC2CustomerGateway}}
        vpn_gateway_id: {name: vpnGatewayRef, ref: {kind: EC2VPNGateway}}
        transit_gateway_id: *transitGateway
        vgw_telemetry: {omit: true}

    - kind: EC2EncryptionByDefault
      type: aws_ebs_encryption_by_default
      description: Has every new EBS disk of a region encrypted. Deleting it turns that off.
      id: "{{account}}/{{region}}"
      import: default
      name: "-"
      absentWhen: {enabled: false}
      fields:
        enabled: {value: true}
