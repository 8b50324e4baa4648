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
  _global: ${'global/operations' | link | replace '/operations$' ''}
  selfLink: ${this.zone | or this.region | or this._global}/operations/${this.name}
all:
  id: ${self.name}
  idPattern: '[a-z]([-a-z0-9]{0,61}[a-z0-9])?'
  name: ${id}
  guards: [fingerprint, labelFingerprint]
  created:
    id: ${18 | digits}
    creationTimestamp: ${now}
    selfLink: ${path | link}
    selfLinkWithId: ${collection | link}/${self.id}
    region: ${collection | after 'regions' | prefix 'regions/' | link}
    zone: ${collection | after 'zones' | prefix 'zones/' | link}
  computed:
    network: ${value | link}
    subnetwork: ${value | link}
    labelFingerprint: ${self.labels | hash}
    fingerprint: ${self | without 'fingerprint' 'labelFingerprint' 'labels' 'etag' 'updateTime' | hash}
  holds: ["${self.network}", "${self.subnetwork}"]
resources:
  projects:
    implicit: {if: true}
    created:
      id: ${projectNumber}
      defaultNetworkTier: PREMIUM
      defaultServiceAccount: ${projectNumber}-compute@developer.gserviceaccount.com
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
      if: ${id | is 'default'}
      body: {network: global/networks/default, ipCidrRange: 10.128.0.0/20}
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
  addresses:
    defaults:
      addressType: EXTERNAL
      networkTier: PREMIUM
      address: ${self.addressType | is 'INTERNAL' | then '10.128.0.0/9' | or '198.18.0.0/15' | address serial}
      purpose: ${self.subnetwork | then 'GCE_ENDPOINT'}
    created:
      status: RESERVED
