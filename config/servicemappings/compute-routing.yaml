apiVersion: pontoon.dev/v1alpha1
kind: ServiceMapping
metadata:
  name: compute-routing
spec:
  service: compute
  provider: {name: google}
  resources:
    - kind: ComputeExternalVPNGateway
      type: google_compute_external_vpn_gateway
      id: projects/{{project}}/global/externalVpnGateways/{{name}}
      list:
        url: https://compute.googleapis.com/compute/v1/projects/{{project}}/global/externalVpnGateways
        sweep: true
      fields:
        params: {unreadable: true}

    - kind: ComputeFirewallPolicyRule
      type: google_compute_firewall_policy_rule
      name: "-"
      id: locations/global/firewallPolicies/{{firewall_policy}}/rules/{{priority}}
      absentError: does not contain a rule at priority
      fields:
        firewall_policy: {ref: {kind: ComputeFirewallPolicy}}
        match.dest_ip_ranges: {name: destIPRanges}
        match.src_ip_ranges: {name: srcIPRanges}
        target_resources: &network {ref: {kind: ComputeNetwork, attribute: self_link}}
        target_service_accounts: {ref: {kind: IAMServiceAccount, attribute: email}}

    - kind: ComputeInterconnectAttachment
      type: google_compute_interconnect_attachment
      id: projects/{{project}}/regions/{{region}}/interconnectAttachments/{{name}}
      list:
        url: https://compute.googleapis.com/compute/v1/projects/{{project}}/regions/{{region}}/interconnectAttachments
        scan: {region: [aggregated]}
        sweep: true
      fields:
        ipsec_internal_addresses: &address {ref: {kind: ComputeAddress, attribute: self_link}}
        params: {unreadable: true}
        private_interconnect_info: {single: true}
        region: {required: true}
        router: {ref: {kind: ComputeRouter, attribute: self_link}}
        candidate_subnets: {unreadable: true}
        subnet_length: {unreadable: true}
      health: {state: "self.?state", failed: [DEFUNCT]}
      laterSteps:
        - {does: set the labels, redone: true}
        - {of: update, does: change each setting in a call of its own, redone: true}

    - kind: ComputeNetworkFirewallPolicy
      type: google_compute_network_firewall_policy
      id: projects/{{project}}/global/firewallPolicies/{{name}}
      list:
        url: https://compute.googleapis.com/compute/v1/projects/{{project}}/global/firewallPolicies
        sweep: true
      containers: {project: {ref: true}}

    - kind: ComputeNetworkFirewallPolicyAssociation
      type: google_compute_network_firewall_policy_association
      id: projects/{{project}}/global/firewallPolicies/{{firewall_policy}}/associations/{{name}}
      containers: {project: {ref: true}}
      absentError: association with that name does not exist
      fields:
        attachment_target: *network
        firewall_policy: {ref: {kind: ComputeNetworkFirewallPolicy}}

    - kind: ComputeNetworkPeering
      type: google_compute_network_peering
      id: projects/{{project}}/global/networks/{{network}}/peerings/{{name}}
      import: "{{project}}/{{network}}/{{name}}"
      # That is its answer when the network is gone.
      absentError: importer returned nothing
      fields:
        network: *network
        peer_network: *network
      health: {state: "self.?state", pending: [INACTIVE], message: "self.?state_details"}

    - kind: ComputeRoute
      type: google_compute_route
      id: projects/{{project}}/global/routes/{{name}}
      list:
        url: https://compute.googleapis.com/compute/v1/projects/{{project}}/global/routes
        madeByGoogle: (default|peering)-route-(r-)?[0-9a-f]+
        sweep: true
      fields:
        network: *network
        next_hop_ilb: {name: nextHopILBRef, ref: {kind: ComputeForwardingRule, attribute: self_link}}
        next_hop_instance: {ref: {kind: ComputeInstance, attribute: self_link}}
        next_hop_vpn_tunnel: {name: nextHopVPNTunnelRef, ref: {kind: ComputeVPNTunnel, attribute: self_link}}
        params: {unreadable: true}
      health: {state: "self.?route_status", pending: [PENDING], failed: [DROPPED]}

    - kind: ComputeRouter
      type: google_compute_router
      id: projects/{{project}}/regions/{{region}}/routers/{{name}}
      list:
        url: https://compute.googleapis.com/compute/v1/projects/{{project}}/regions/{{region}}/routers
        scan: {region: [aggregated]}
        sweep: true
      fields:
        network: *network
        params: {unreadable: true}
        region: {required: true}
        md5_authentication_keys: {unreadable: true}
        md5_authentication_keys.key: {secret: true}

    - kind: ComputeRouterInterface
      type: google_compute_router_interface
      id: projects/{{project}}/regions/{{region}}/routers/{{router}}/interfaces/{{name}}
      import: "{{project}}/{{region}}/{{router}}/{{name}}"
      fields:
        interconnect_attachment: {ref: {kind: ComputeInterconnectAttachment}}
        private_ip_address: {ref: {kind: ComputeAddress, attribute: address}}
        redundant_interface: {ref: {kind: ComputeRouterInterface}}
        region: {required: true}
        router: &router {ref: {kind: ComputeRouter}}
        subnetwork: {ref: {kind: ComputeSubnetwork, attribute: self_link}}
        vpn_tunnel: {ref: {kind: ComputeVPNTunnel, attribute: self_link}}

    - kind: ComputeRouterNAT
      type: google_compute_router_nat
      id: projects/{{project}}/regions/{{region}}/routers/{{router}}/nats/{{name}}
      import: projects/{{project}}/regions/{{region}}/routers/{{router}}/{{name}}
      fields:
        drain_nat_ips: *address
        nat_ips: *address
        region: {required: true}
        router: *router
        rules.action.source_nat_active_ips: {name: sourceNatActiveIpsRefs, ref: {kind: ComputeAddress, attribute: self_link}}
        rules.action.source_nat_active_ranges: {name: sourceNatActiveRangesRefs, ref: {kind: ComputeSubnetwork, attribute: self_link}}
        rules.action.source_nat_drain_ips: {name: sourceNatDrainIpsRefs, ref: {kind: ComputeAddress, attribute: self_link}}
        rules.action.source_nat_drain_ranges: {name: sourceNatDrainRangesRefs, ref: {kind: ComputeSubnetwork, attribute: self_link}}
        subnetwork.name: {name: subnetworkRef, ref: {kind: ComputeSubnetwork, attribute: self_link}}
        enable_endpoint_independent_mapping: {default: true}
        initial_nat_ips: {createOnly: true}

    - kind: ComputeRouterPeer
      type: google_compute_router_peer
      id: projects/{{project}}/regions/{{region}}/routers/{{router}}/peers/{{name}}
      import: projects/{{project}}/regions/{{region}}/routers/{{router}}/{{name}}
      fields:
        interface: {name: routerInterfaceRef, ref: {kind: ComputeRouterInterface}}
        ip_address: {name: ipAddress, ref: {externalOnly: true}}
        region: {required: true}
        router: *router
        router_appliance_instance: {ref: {kind: ComputeInstance, attribute: self_link}}
        md5_authentication_key.key: {unreadable: true}

    - kind: ComputeSharedVPCHostProject
      type: google_compute_shared_vpc_host_project
      name: "-"
      id: projects/{{project}}/xpnHost
      import: "{{project}}"

    - kind: ComputeSharedVPCServiceProject
      type: google_compute_shared_vpc_service_project
      name: "-"
      id: projects/{{host_project}}/xpnResources/{{service_project}}
      import: "{{host_project}}/{{service_project}}"
      containers: {project: {attribute: host_project}}
      fields:
        deletion_policy: {local: true}
        service_project: {name: projectRef, ref: {kind: Project}, forms: ["{{id}}", "projects/{{id}}"]}

    - kind: ComputeTargetVPNGateway
      type: google_compute_vpn_gateway
      id: projects/{{project}}/regions/{{region}}/targetVpnGateways/{{name}}
      list:
        url: https://compute.googleapis.com/compute/v1/projects/{{project}}/regions/{{region}}/targetVpnGateways
        scan: {region: [aggregated]}
        sweep: true
      fields:
        network: *network
        params: {unreadable: true}
        region: {required: true}
      health:
        url: "https://compute.googleapis.com/compute/v1/{{+externalRef}}"
        state: "self.?status"
        pending: [CREATING]
        failed: [FAILED]

    - kind: ComputeVPNGateway
      type: google_compute_ha_vpn_gateway
      id: projects/{{project}}/regions/{{region}}/vpnGateways/{{name}}
      list:
        url: https://compute.googleapis.com/compute/v1/projects/{{project}}/regions/{{region}}/vpnGateways
        scan: {region: [aggregated]}
        sweep: true
      fields:
        network: *network
        params: {unreadable: true}
        region: {required: true}
        vpn_interfaces.interconnect_attachment: {ref: {kind: ComputeInterconnectAttachment, attribute: self_link}}

    - kind: ComputeVPNTunnel
      type: google_compute_vpn_tunnel
      id: projects/{{project}}/regions/{{region}}/vpnTunnels/{{name}}
      list:
        url: https://compute.googleapis.com/compute/v1/projects/{{project}}/regions/{{region}}/vpnTunnels
        scan: {region: [aggregated]}
        sweep: true
      fields:
        params: {unreadable: true}
        peer_external_gateway: {ref: {kind: ComputeExternalVPNGateway, attribute: self_link}}
        peer_gcp_gateway: {name: peerGCPGatewayRef, ref: {kind: ComputeVPNGateway, attribute: self_link}}
        region: {required: true}
        router: {ref: {kind: ComputeRouter, attribute: self_link}}
        target_vpn_gateway: {name: targetVPNGatewayRef, ref: {kind: ComputeTargetVPNGateway, attribute: self_link}}
        vpn_gateway: {ref: {kind: ComputeVPNGateway, attribute: self_link}}
        shared_secret: {unreadable: true}
      # WAITING_FOR_FULL_CONFIG waits for routes, which depend on the tunnel.
      health:
        url: "https://compute.googleapis.com/compute/v1/{{+externalRef}}"
        state: "self.?status"
        pending: [PROVISIONING, ALLOCATING_RESOURCES, FIRST_HANDSHAKE]
        failed: [AUTHORIZATION_ERROR, FAILED, NEGOTIATION_FAILURE, NETWORK_ERROR, NO_INCOMING_PACKETS, REJECTED]
        message: "self.?detailedStatus"
      laterSteps:
        - {does: set the labels, redone: true}
