format: 1
legacy: true
operation:
  id: ${18 | digits}
  operationType: ${method | replace '^create$' 'insert'}
  progress: 100
  insertTime: ${now}
  startTime: ${now}
  endTime: ${now}
  user: ${caller}
  targetId: ${self.id}
  targetLink: ${path | link}
  region: ${path | after 'regions' | prefix 'regions/' | link}
  zone: ${path | after 'zones' | prefix 'zones/' | link}
  _global: ${path | matches '^locations/' | then 'locations/global/operations' | or 'global/operations' | link | replace '/operations$' ''}
  selfLink: ${this.zone | or this.region | or this._global}/operations/${this.name}
all:
  id: ${self.name}
  idPattern: '[a-z]([-a-z0-9]{0,61}[a-z0-9])?'
  name: ${id}
  aliases: ["${collection}/${self.id}"]
  guards: [fingerprint, labelFingerprint]
  created:
    id: ${18 | digits}
    creationTimestamp: ${now}
    selfLink: ${path | link}
    selfLinkWithId: ${collection | link}/${self.id}
    region: ${collection | after 'regions' | prefix 'regions/' | link}
    zone: ${collection | after 'zones' | prefix 'zones/' | link}
  computed:
    network: ${value.url | not | then value | link} # A packet mirroring has an object here.
    subnetwork: ${value | link}
    labelFingerprint: ${self.labels | hash}
    fingerprint: ${self | without 'fingerprint' 'labelFingerprint' 'labels' 'etag' 'updateTime' | hash}
  holds: ["${self.network.url | or self.network}", "${self.subnetwork}"]
resources:
  projects:
    implicit: {if: true}
    created:
      id: ${projectNumber}
      defaultNetworkTier: PREMIUM
      defaultServiceAccount: ${projectNumber}-compute@developer.gserviceaccount.com
    defaults:
      xpnProjectStatus: UNSPECIFIED_XPN_PROJECT_STATUS
      commonInstanceMetadata: {}
    computed:
      commonInstanceMetadata.fingerprint: ${this.items | hash}
    methods:
      setCommonInstanceMetadata:
        - set: {commonInstanceMetadata: "${request}"}
      enableXpnHost:
        - set: {xpnProjectStatus: HOST}
      disableXpnHost:
        - unset: [xpnProjectStatus]
      enableXpnResource:
        - at: projects/${request.xpnResource.id}
          set: {_host: "${path}"}
      disableXpnResource:
        - at: projects/${request.xpnResource.id}
          unset: [_host]
      getXpnHost:
        - reply: {name: "${self._host | last}"}
  regions:
    implicit: {if: true, body: {status: UP}}
  zones:
    implicit:
      if: true
      body: {status: UP, region: "${id | replace '-[a-z]$' '' | prefix 'regions/' | link}"}
  networks:
    implicit:
      if: ${id | is 'default'}
      body: {autoCreateSubnetworks: true, description: Default network for the project}
    tolerate: [deleteBgpAlwaysCompareMed]
    defaults:
      networkFirewallPolicyEnforcementOrder: AFTER_CLASSIC_FIREWALL
      routingConfig: {routingMode: REGIONAL, bgpBestPathSelectionMode: LEGACY}
    methods:
      addPeering:
        - if: ${self.peerings | where 'name' request.networkPeering.name}
          fail: {message: "There is already a peering ${request.networkPeering.name} on the network."}
        - append: {peerings: "${request.networkPeering}"}
          set:
            peerings[]: {state: ACTIVE, network: "${value | link}"}
      updatePeering:
        - remove: {peerings: {name: "${request.networkPeering.name}"}}
          append: {peerings: "${request.networkPeering}"}
          set:
            peerings[]: {state: ACTIVE, network: "${value | link}"}
      removePeering:
        - remove: {peerings: {name: "${request.name}"}}
  subnetworks:
    implicit:
      if: ${id | prefix 'projects/' project '/global/networks/' | fetch | get 'autoCreateSubnetworks'}
      body: {network: "global/networks/${id}", ipCidrRange: 10.128.0.0/20}
      yields: true
    required: [network]
    immutable: [network]
    defaults:
      privateIpGoogleAccess: false
      privateIpv6GoogleAccess: DISABLE_GOOGLE_ACCESS
      purpose: PRIVATE
      stackType: IPV4_ONLY
      logConfig.enable: false
    created:
      state: READY
      gatewayAddress: ${self.ipCidrRange | address 1}
    methods:
      expandIpCidrRange:
        - set: {ipCidrRange: "${request.ipCidrRange}"}
  firewalls:
    defaults:
      network: global/networks/default
      direction: INGRESS
      priority: 1000
      disabled: false
      logConfig.enable: false
    before:
      # An ingress rule that names no source is open to all.
      create: &anySource
        - unless: ${self.direction | is 'EGRESS' | or self.sourceRanges | or self.sourceTags | or self.sourceServiceAccounts}
          set: {sourceRanges: [0.0.0.0/0]}
        # Only a rule that logs has metadata.
        - unless: ${self.logConfig.enable}
          unset: [logConfig.metadata]
      update: *anySource
  reservations:
    created: {status: READY}
    methods:
      resize:
        - set: {specificReservation.count: "${request.specificSkuCount}"}
  addresses:
    defaults:
      addressType: EXTERNAL
      networkTier: PREMIUM
      address: ${self.addressType | is 'INTERNAL' | then '10.128.0.0/9' | or '198.18.0.0/15' | address serial}
      purpose: ${self.subnetwork | then 'GCE_ENDPOINT'}
    created:
      status: RESERVED
  routes:
    defaults: {priority: 1000}
    computed:
      nextHopGateway: ${value | link}
      nextHopInstance: ${value | link}
      nextHopVpnTunnel: ${value | link}
  routers:
    tolerate: [initialNatIps]
    defaults:
      bgp?: {advertiseMode: DEFAULT, keepaliveInterval: 20}
      nats[]: {type: PUBLIC, enableEndpointIndependentMapping: false, endpointTypes: [ENDPOINT_TYPE_VM]}
  healthChecks:
    defaults: {checkIntervalSec: 5, timeoutSec: 5, healthyThreshold: 2, unhealthyThreshold: 2}
  backendServices:
    holds: ["${self.healthChecks}"]
    defaults:
      loadBalancingScheme: EXTERNAL
      protocol: HTTP
      sessionAffinity: NONE
      timeoutSec: 30
      connectionDraining.drainingTimeoutSec: 0
    computed:
      healthChecks[]: ${value | link}
      backends[].group: ${value | link}
    methods: &securityPolicy
      setEdgeSecurityPolicy:
        - {unset: [edgeSecurityPolicy], set: {edgeSecurityPolicy: "${request.securityPolicy}"}}
  backendBuckets:
    methods: *securityPolicy
  urlMaps:
    holds: ["${self.defaultService}"]
    computed:
      defaultService: ${value | link}
      pathMatchers[]:
        defaultService: ${value | link}
        pathRules[].service: ${value | link}
  targetHttpProxies: &proxy
    holds: ["${self.urlMap}"]
    computed:
      urlMap: ${value | link}
  targetGrpcProxies: *proxy
  targetHttpsProxies: *proxy
  # The oldest setters of global proxies have no "global" in their URL.
  projects/*/targetHttpProxies:
    methods:
      setUrlMap:
        - at: &globalProxy projects/${project}/global/${collection | last}/${id}
          set: {urlMap: "${request.urlMap}"}
  projects/*/targetHttpsProxies:
    methods:
      setUrlMap:
        - {at: *globalProxy, set: {urlMap: "${request.urlMap}"}}
      setSslCertificates:
        - {at: *globalProxy, set: {sslCertificates: "${request.sslCertificates}"}}
  forwardingRules:
    defaults:
      IPAddress: ${'198.18.0.0/15' | address serial}
      IPProtocol: TCP
      # A Private Service Connect endpoint has no scheme.
      loadBalancingScheme: ${self.target | or '' | matches '/serviceAttachments/|^all-apis$|^vpc-sc$' | not | then 'EXTERNAL'}
      networkTier: PREMIUM
    computed:
      IPAddress: ${value | fetch | get 'address'}
      portRange: ${value | replace '^(\d+)$' '$1-$1'}
      target: ${value | link}
      backendService: ${value | link}
  sslCertificates:
    defaults: {type: SELF_MANAGED}
    inputOnly: [privateKey]
  sslPolicies:
    defaults: {profile: COMPATIBLE, minTlsVersion: TLS_1_0}
  securityPolicies:
    defaults:
      type: CLOUD_ARMOR
      rules:
        - action: allow
          priority: 2147483647
          description: default rule
          match: {versionedExpr: SRC_IPS_V1, config: {srcIpRanges: ["*"]}}
    computed:
      rules: ${value | sort 'priority'}
    before:
      # Here a mask only names fields to clear.
      update:
        - merge: ${request}
    methods: &rules
      addRule:
        - if: ${self.rules | where 'priority' request.priority}
          fail: {message: "Cannot have rules with the same priorities."}
        - append: {rules: "${request}"}
      getRule:
        - unless: ${self.rules | where 'priority' query.priority}
          fail: {message: "The policy does not contain a rule at priority ${query.priority}."}
        - reply: ${self.rules | where 'priority' query.priority | first}
      patchRule:
        - remove: {rules: {priority: "${query.priority}"}}
          append: {rules: "${request}"}
      removeRule:
        - remove: {rules: {priority: "${query.priority}"}}
  projects/*/global/firewallPolicies:
    methods: &firewallPolicy
      <<: *rules
      addAssociation:
        - if: ${self.associations | where 'name' request.name}
          fail: {message: "An association with that name already exists."}
        - append: {associations: "${request}"}
      getAssociation:
        - unless: ${self.associations | where 'name' query.name}
          fail: {message: "An association with that name does not exist."}
        - reply: ${self.associations | where 'name' query.name | first}
      removeAssociation:
        - remove: {associations: {name: "${query.name}"}}
  locations/global/firewallPolicies:
    tolerate: [firewallPolicy] # in a rule
    id: ${12 | digits}
    idPattern: '\d+'
    required: [shortName]
    created: {id: "${id}", parent: "${query.parentId}"}
    methods: *firewallPolicy
  images:
    implicit: &publicImage
      if: ${project | matches '-cloud$'}
      body: {diskSizeGb: "10"}
    created: {status: READY}
  images/family:
    implicit: *publicImage
  snapshots:
    created: {status: READY}
    computed:
      sourceDisk: ${value | link}
  diskTypes:
    implicit: {if: true}
  machineTypes:
    implicit: {if: true}
  disks:
    tolerate: [zone] # in the snapshot of createSnapshot
    defaults:
      sizeGb: "10"
      physicalBlockSizeBytes: "4096"
      type: ${parent}/diskTypes/pd-standard
    created: {status: READY}
    computed:
      type: ${value | link}
      sourceImage: ${value | link}
      replicaZones[]: ${value | last | prefix 'zones/' | link}
    methods:
      resize:
        - unless: ${request.sizeGb | above self.sizeGb}
          fail: {message: "Invalid value for field 'sizeGb': '${request.sizeGb}'. New disk size must be larger than existing size '${self.sizeGb}' GiB."}
        - set: {sizeGb: "${request.sizeGb}"}
      createSnapshot:
        - create: {in: "projects/${project}/global/snapshots", body: "${request}"}
        - at: projects/${project}/global/snapshots/${request.name}
          set: {sourceDisk: "${path}", diskSizeGb: "${self.sizeGb}"}
  instanceTemplates:
    alwaysShown: [initializeParams]
    defaults:
      properties:
        scheduling: {automaticRestart: true, onHostMaintenance: MIGRATE, preemptible: false, provisioningModel: STANDARD}
        disks[]: {mode: READ_WRITE, type: PERSISTENT}
        networkInterfaces[]: {name: nic0}
    computed:
      properties:
        metadata.fingerprint: ${this.items | hash}
        networkInterfaces[]: {network: "${value | link}", subnetwork: "${value | link}"}
  instanceGroups:
    writable: [network]
    created: {size: 0}
    methods:
      addInstances:
        - each: ${request.instances}
          append: {_instances: {instance: "${item.instance | link}", status: RUNNING}}
      removeInstances:
        - each: ${request.instances}
          remove: {_instances: {instance: "${item.instance | link}"}}
      listInstances:
        - reply: {items: "${self._instances}"}
  zones/*/instances:
    inputOnly: [initializeParams]
    guards: [metadata.fingerprint, tags.fingerprint]
    defaults:
      scheduling: {automaticRestart: true, onHostMaintenance: MIGRATE, preemptible: false, provisioningModel: STANDARD}
      disks[]:
        mode: READ_WRITE
        type: PERSISTENT
        source: ${this.type | except 'SCRATCH' | then parent}/disks/${this.initializeParams.diskName | or id}
        deviceName: ${this.source | last | or 'local-ssd'}
        diskSizeGb: ${this.type | is 'SCRATCH' | then '375'}
      networkInterfaces: ${query.sourceInstanceTemplate | fetch | get 'properties' | get 'networkInterfaces'}
      networkInterfaces[]:
        name: nic0
        network: ${this.subnetwork | fetch | get 'network' | or 'global/networks/default'}
        networkIP: ${'10.128.0.0/9' | address serial}
        stackType: IPV4_ONLY
        accessConfigs[]: {name: external-nat, networkTier: PREMIUM, natIP: "${'198.18.0.0/15' | address serial}"}
    created: {status: RUNNING, cpuPlatform: Intel Broadwell}
    computed:
      machineType: ${value | link}
      metadata.fingerprint: ${this.items | hash}
      tags.fingerprint: ${this.items | hash}
      disks[].source: ${value | link}
      networkInterfaces[]:
        network: ${value | link}
        subnetwork: ${value | link}
        networkIP: ${value | fetch | get 'address'}
    after:
      create:
        - each: ${self.disks}
          if: ${item.source | then item.initializeParams}
          create:
            in: ${parent}/disks
            body:
              name: ${item.source | last}
              sizeGb: ${item.initializeParams.diskSizeGb}
              type: ${item.initializeParams.diskType}
              sourceImage: ${item.initializeParams.sourceImage}
              labels: ${item.initializeParams.labels}
      delete:
        - each: ${self.disks | where 'autoDelete' true | where 'type' 'PERSISTENT'}
          if: ${item.source | fetch}
          delete: ${item.source}
    during:
      stop: {status: STOPPING}
      start: {status: STAGING}
    before:
      setMachineType:
        - unless: ${old.status | is 'TERMINATED'}
          fail: {reason: resourceNotReady, message: "The resource '${path}' is not ready: it must be stopped."}
    methods:
      stop:
        - set: {status: TERMINATED}
      start:
        - set: {status: RUNNING}
      setDeletionProtection:
        - set: {deletionProtection: "${query.deletionProtection | is 'false' | not}"}
      suspend:
        - set: {status: SUSPENDED}
      resume:
        - set: {status: RUNNING}
      setServiceAccount:
        - set: {serviceAccounts: ["${request}"]}
      updateDisplayDevice:
        - set: {displayDevice: "${request}"}
      updateShieldedInstanceConfig:
        - set: {shieldedInstanceConfig: "${request | over old.shieldedInstanceConfig}"}
      attachDisk:
        - append: {disks: "${request}"}
      detachDisk:
        - remove: {disks: {deviceName: "${query.deviceName}"}}
      setDiskAutoDelete:
        - set: {"disks[].autoDelete": "${this.deviceName | is query.deviceName | then query.autoDelete | or value | string | is 'true'}"}
