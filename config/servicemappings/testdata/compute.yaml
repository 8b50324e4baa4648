- {kind: ComputeNetwork, metadata: {name: net}, spec: {autoCreateSubnetworks: false, deleteDefaultRoutesOnCreate: true}}
- kind: ComputeSubnetwork
  metadata: {name: sub}
  spec:
    <<: &subnet {region: us-east1, networkRef: {name: net}, ipCidrRange: 10.0.0.0/24}
    secondaryIpRange: [{rangeName: pods, ipCidrRange: 10.1.0.0/24}]
- {kind: ComputeSubnetwork, metadata: {name: sub}, spec: *subnet}
- {kind: ComputeSubnetwork, metadata: {name: sub}, spec: {<<: *subnet, secondaryIpRange: []}, changes: [send_secondary_ip_range_if_empty, spec.secondaryIpRange]}
- {kind: ComputeAddress, metadata: {name: inner, labels: {a: b}}, spec: {location: us-east1, addressType: INTERNAL, subnetworkRef: {name: sub}}}
- {kind: ComputeAddress, metadata: {name: outer}, spec: {location: global}}
- {kind: ComputeFirewall, metadata: {name: web}, spec: {networkRef: {name: net}, sourceTags: [lb], allow: [{protocol: tcp}]}}
