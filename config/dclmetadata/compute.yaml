apiVersion: pontoon.dev/v1alpha1
kind: DCLMetadata
metadata:
  name: compute
spec:
  dclVersion: beta
  resources:
    - kind: ComputeFirewallPolicy
      type: compute/FirewallPolicy
    - kind: ComputeFirewallPolicyAssociation
      type: compute/FirewallPolicyAssociation
    - kind: ComputeInstanceGroupManager
      type: compute/InstanceGroupManager
      variants:
        - when: {location: regional}
          id: projects/{{project}}/regions/{{location}}/instanceGroupManagers/{{name}}
        - when: {location: zonal}
          id: projects/{{project}}/zones/{{location}}/instanceGroupManagers/{{name}}
    - kind: ComputePacketMirroring
      type: compute/PacketMirroring
    - kind: ComputeServiceAttachment
      type: compute/ServiceAttachment
