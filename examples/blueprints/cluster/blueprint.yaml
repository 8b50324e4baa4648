apiVersion: pontoon.dev/v1alpha1
kind: Blueprint
metadata:
  name: cluster
spec:
  description: A regional GKE cluster with private nodes, in a network of its own.
  parameters:
    required: [region, pools]
    properties:
      region: {type: string}
      releaseChannel: {type: string, enum: [RAPID, REGULAR, STABLE], default: REGULAR}
      kubernetesVersion:
        description: The lowest version of the control plane. Without one, the channel decides.
        type: string
      nodeServiceAccount:
        description: The email address of the nodes' identity. Without one, they get Compute Engine's default.
        type: string
      ranges:
        type: object
        default: {}
        properties:
          nodes: {type: string, format: cidr, default: 10.0.0.0/20}
          pods: {type: string, format: cidr, default: 10.4.0.0/14}
          services: {type: string, format: cidr, default: 10.8.0.0/20}
      pools:
        type: array
        minItems: 1
        x-kubernetes-list-type: map
        x-kubernetes-list-map-keys: [name]
        items:
          type: object
          required: [name]
          properties:
            name: {type: string, pattern: "^[a-z]([-a-z0-9]*[a-z0-9])?$", maxLength: 40}
            machineType: {type: string, default: e2-standard-4}
            nodes:
              description: Nodes in each zone. With autoscaling it has no effect.
              type: integer
              minimum: 0
              default: 1
            autoscaling:
              description: The fewest and the most nodes in each zone.
              type: object
              required: [max]
              properties:
                min: {type: integer, minimum: 0, default: 1}
                max: {type: integer, minimum: 1}
              x-kubernetes-validations:
                - {rule: self.min <= self.max, message: min cannot be above max}
            labels: {type: object, default: {}, additionalProperties: {type: string}}
            taints:
              type: array
              default: []
              items:
                type: object
                required: [key, value]
                properties:
                  key: {type: string}
                  value: {type: string}
                  effect: {type: string, enum: [NO_SCHEDULE, PREFER_NO_SCHEDULE, NO_EXECUTE], default: NO_SCHEDULE}
            infra:
              description: Keeps the nodes for platform software, by the label and the taint dedicated=infra.
              type: boolean
              default: false
      bastion:
        description: A machine with no public address, for SSH through Identity-Aware Proxy.
        type: object
        required: [zone]
        properties:
          zone: {type: string}
          machineType: {type: string, default: e2-micro}
    x-kubernetes-validations:
      - rule: "!has(self.bastion) || self.bastion.zone.startsWith(self.region + '-')"
        message: the bastion's zone must be in the region
  members:
    - name: network
      object:
        apiVersion: compute.cnrm.cloud.google.com/v1beta1
        kind: ComputeNetwork
        metadata:
          name: ${set.name}
        spec:
          autoCreateSubnetworks: false

    - name: subnet
      after: [network]
      object:
        apiVersion: compute.cnrm.cloud.google.com/v1beta1
        kind: ComputeSubnetwork
        metadata:
          name: ${set.name}
        spec:
          region: ${params.region}
          networkRef:
            name: ${set.name}
          ipCidrRange: ${params.ranges.nodes}
          privateIpGoogleAccess: true
          secondaryIpRange:
            - rangeName: pods
              ipCidrRange: ${params.ranges.pods}
            - rangeName: services
              ipCidrRange: ${params.ranges.services}

    - name: router
      after: [network]
      object:
        apiVersion: compute.cnrm.cloud.google.com/v1beta1
        kind: ComputeRouter
        metadata:
          name: ${set.name}
        spec:
          region: ${params.region}
          networkRef:
            name: ${set.name}

    - name: nat
      after: [router]
      object:
        apiVersion: compute.cnrm.cloud.google.com/v1beta1
        kind: ComputeRouterNAT
        metadata:
          name: ${set.name}
        spec:
          region: ${params.region}
          routerRef:
            name: ${set.name}
          natIpAllocateOption: AUTO_ONLY
          sourceSubnetworkIpRangesToNat: ALL_SUBNETWORKS_ALL_IP_RANGES

    - name: cluster
      after: [subnet]
      object:
        apiVersion: container.cnrm.cloud.google.com/v1beta1
        kind: ContainerCluster
        metadata:
          name: ${set.name}
          annotations:
            cnrm.cloud.google.com/remove-default-node-pool: "true"
        spec:
          location: ${params.region}
          initialNodeCount: 1
          minMasterVersion: ${params.?kubernetesVersion}
          releaseChannel:
            channel: ${params.releaseChannel}
          networkRef:
            name: ${set.name}
          subnetworkRef:
            name: ${set.name}
          ipAllocationPolicy:
            clusterSecondaryRangeName: pods
            servicesSecondaryRangeName: services
          privateClusterConfig:
            enablePrivateNodes: true

    - name: pool
      forEach: ${params.pools}
      after: [cluster, nat]
      object:
        apiVersion: container.cnrm.cloud.google.com/v1beta1
        kind: ContainerNodePool
        metadata:
          name: ${set.name}-${item.name}
          annotations:
            # So that taking autoscaling or the last taint away turns it off.
            pontoon.dev/removed-fields: reset
        spec:
          resourceID: ${item.name}
          location: ${params.region}
          clusterRef:
            name: ${set.name}
          nodeCount: "${has(item.autoscaling) ? item.autoscaling.min : item.nodes}"
          autoscaling: "${item.?autoscaling.optMap(a, {'minNodeCount': a.min, 'maxNodeCount': a.max})}"
          management: {autoRepair: true, autoUpgrade: true}
          nodeConfig:
            machineType: ${item.machineType}
            serviceAccountRef: "${params.?nodeServiceAccount.optMap(email, {'external': email})}"
            # The provider cannot take a pool's last label away, so there is always one.
            labels: "${{'pool': item.name}.merge(item.labels).merge(item.infra ? {'dedicated': 'infra'} : {})}"
            taint: "${item.taints + (item.infra ? [{'key': 'dedicated', 'value': 'infra', 'effect': 'NO_SCHEDULE'}] : [])}"

    - name: bastion
      when: ${has(params.bastion)}
      after: [subnet]
      object:
        apiVersion: compute.cnrm.cloud.google.com/v1beta1
        kind: ComputeInstance
        metadata:
          name: ${set.name}-bastion
        spec:
          zone: ${params.bastion.zone}
          machineType: ${params.bastion.machineType}
          tags: [bastion]
          metadata: [{key: enable-oslogin, value: "TRUE"}]
          bootDisk:
            initializeParams:
              sourceImageRef: {external: debian-cloud/debian-12}
          networkInterface:
            - subnetworkRef:
                name: ${set.name}

    - name: ssh
      when: ${has(params.bastion)}
      after: [network]
      object:
        apiVersion: compute.cnrm.cloud.google.com/v1beta1
        kind: ComputeFirewall
        metadata:
          name: ${set.name}-bastion
        spec:
          networkRef:
            name: ${set.name}
          sourceRanges: [35.235.240.0/20] # Identity-Aware Proxy
          targetTags: [bastion]
          allow: [{protocol: tcp, ports: ["22"]}]
