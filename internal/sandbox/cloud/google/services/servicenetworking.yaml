format: 1
resources:
  # A connection has no name in the API. It is stored under its network's.
  connections:
    id: ${self.network | after 'projects'}.${self.network | last}
    locate: ${request.network | or request.consumerNetwork | replace '^projects/([^/]+)/.*/' '$1.'}
    required: [network]
    needs: ["//compute/${self.network}"]
    listBy: {network: network}
    created:
      peering: servicenetworking-googleapis-com
      service: ${parent}
    methods:
      deleteConnection:
        - delete: ${path}
