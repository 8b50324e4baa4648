apiVersion: pontoon.dev/v1alpha1
kind: ServiceMapping
metadata:
  name: servicenetworking
spec:
  provider: {name: google}
  resources:
    - kind: ServiceNetworkingConnection
      type: google_service_networking_connection
      name: "-"
      id: projects/{{project}}/global/networks/{{network}}/connections/{{service}}
      import: projects/{{project}}/global/networks/{{network}}:{{service}}
      fields:
        # With a short name, the provider would look in a project of its own choosing.
        network:
          ref: {kind: ComputeNetwork, attribute: externalRef}
          forms: ["projects/{{project}}/global/networks/{{network}}", "{{network}}"]
        reserved_peering_ranges: {ref: {kind: ComputeAddress}}
        update_on_creation_fail: {local: true}
