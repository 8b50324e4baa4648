apiVersion: pontoon.dev/v1alpha1
kind: ServiceMapping
metadata:
  name: openstack
spec:
  provider:
    source: terraform-provider-openstack/openstack
    version: 3.4.0
    defaults: {numbers: integer}
  resources:
    - kind: Network
      type: openstack_networking_network_v2
      id: "{{id}}"
      serverNamed: true

    - kind: Subnet
      type: openstack_networking_subnet_v2
      id: "{{id}}"
      serverNamed: true
      fields:
        network_id: {name: networkRef, ref: {kind: Network}}
