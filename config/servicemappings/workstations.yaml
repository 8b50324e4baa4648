apiVersion: pontoon.dev/v1alpha1
kind: ServiceMapping
metadata:
  name: workstations
spec:
  provider: {name: google}
  resources:
    - kind: WorkstationCluster
      alsoServed: [v1alpha1]
      type: google_workstations_workstation_cluster
      id: projects/{{project}}/locations/{{location}}/workstationClusters/{{workstation_cluster_id}}
      list:
        url: https://workstations.googleapis.com/v1/projects/{{project}}/locations/{{location}}/workstationClusters
        scan: {location: ["-"]}
        sweep: true
      containers: {project: {ref: true}}
      observedState: true
      fields:
        labels: &pairs {type: list}
        annotations: *pairs
        tags: {unreadable: true}
        network: {ref: {kind: ComputeNetwork, attribute: externalRef}}
        subnetwork: {ref: {kind: ComputeSubnetwork, attribute: externalRef}}
        private_cluster_config.allowed_projects: {refs: [{kind: Project}]}
        private_cluster_config.enable_private_endpoint: {default: false}
        conditions: {name: gcpConditions}
        control_plane_ip: {name: controlPlaneIP}
      status:
        observedState.clusterHostname: {from: private_cluster_config.cluster_hostname}
        observedState.serviceAttachmentUri: {from: private_cluster_config.service_attachment_uri}
        observedState.deleteTime: {from: deleteTime, shape: string}
        observedState.reconciling: {from: reconciling, shape: boolean}
        observedState.updateTime: {from: updateTime, shape: string}
      health:
        state: "self.?degraded.orValue(false) ? 'DEGRADED' : ''"
        failed: [DEGRADED]
        message: "self.?conditions[?0].message"

    - kind: WorkstationConfig
      alsoServed: [v1alpha1]
      type: google_workstations_workstation_config
      id: projects/{{project}}/locations/{{location}}/workstationClusters/{{workstation_cluster_id}}/workstationConfigs/{{workstation_config_id}}
      list:
        url: https://workstations.googleapis.com/v1/projects/{{project}}/locations/{{location}}/workstationClusters/{{workstation_cluster_id}}/workstationConfigs
        sweep: true
      observedState: true
      fields:
        labels: *pairs
        annotations: *pairs
        location: &inherited {required: false, description: Needed only if parentRef is not a full name.}
        workstation_cluster_id: {name: parentRef, ref: {kind: WorkstationCluster}}
        enable_audit_agent: {unreadable: true}
        container.env: {type: list, key: name}
        encryption_key.kms_key: {name: kmsCryptoKeyRef, ref: {kind: KMSCryptoKey, attribute: externalRef}, required: false}
        encryption_key.kms_key_service_account: {name: serviceAccountRef, ref: {kind: IAMServiceAccount, attribute: email}, required: false}
        host.gce_instance.boot_disk_size_gb: {name: bootDiskSizeGB}
        host.gce_instance.disable_public_ip_addresses: {name: disablePublicIPAddresses}
        host.gce_instance.service_account: {ref: {kind: IAMServiceAccount, attribute: email}}
        host.gce_instance.shielded_instance_config.enable_vtpm: {name: enableVTPM}
        persistent_directories.gce_pd: {name: gcePD}
        persistent_directories.gce_pd.size_gb: {name: sizeGB}
        readiness_checks.path: {required: false}
        readiness_checks.port: {required: false}
        conditions: {name: gcpConditions}
      status:
        observedState.deleteTime: {from: deleteTime, shape: string}
        observedState.host: {from: host, shape: {gceInstance: {pooledInstances: integer}}}
        observedState.updateTime: {from: updateTime, shape: string}
      iam: {url: "https://workstations.googleapis.com/v1/{projects/*/locations/*/workstationClusters/*/workstationConfigs/*}"}
      health:
        state: "self.?degraded.orValue(false) ? 'DEGRADED' : ''"
        failed: [DEGRADED]
        message: "self.?conditions[?0].message"

    - kind: Workstation
      alsoServed: [v1alpha1]
      type: google_workstations_workstation
      id: projects/{{project}}/locations/{{location}}/workstationClusters/{{workstation_cluster_id}}/workstationConfigs/{{workstation_config_id}}/workstations/{{workstation_id}}
      list:
        url: https://workstations.googleapis.com/v1/projects/{{project}}/locations/{{location}}/workstationClusters/{{workstation_cluster_id}}/workstationConfigs/{{workstation_config_id}}/workstations
        sweep: true
      observedState: true
      fields:
        labels: *pairs
        annotations: *pairs
        location: *inherited
        workstation_cluster_id: *inherited
        workstation_config_id: {name: parentRef, ref: {kind: WorkstationConfig}}
      status:
        observedState.deleteTime: {from: deleteTime, shape: string}
        observedState.etag: {from: etag, shape: string}
        observedState.startTime: {from: startTime, shape: string}
        observedState.updateTime: {from: updateTime, shape: string}
      iam:
        url: https://workstations.googleapis.com/v1/{projects/*/locations/*/workstationClusters/*/workstationConfigs/*/workstations/*}
