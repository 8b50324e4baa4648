apiVersion: pontoon.dev/v1alpha1
kind: ServiceMapping
metadata:
  name: notebooks
spec:
  provider: {name: google}
  resources:
    - kind: NotebookInstance
      alsoServed: [v1alpha1]
      type: google_notebooks_instance
      id: projects/{{project}}/locations/{{location}}/instances/{{name}}
      list:
        url: https://notebooks.googleapis.com/v1/projects/{{project}}/locations/{{location}}/instances
        scan: {location: ["-"]}
        sweep: true
      containers: {project: {ref: true}}
      observedState: true
      fields:
        labels: {}
        location: {name: zone}
        create_time: {omit: true}
        update_time: {omit: true}
        desired_state: {omit: true}
        machine_type: &optional {required: false}
        accelerator_config.core_count: *optional
        accelerator_config.type: *optional
        reservation_affinity.consume_reservation_type: {required: false, values: {TYPE_UNSPECIFIED: ANY_RESERVATION}}
        shielded_instance_config.enable_vtpm: {name: enableVTPM}
        kms_key: {ref: {kind: KMSCryptoKey, attribute: externalRef}, unreadable: true}
        network: {ref: {kind: ComputeNetwork, attribute: externalRef}}
        subnet: {ref: {kind: ComputeSubnetwork, attribute: externalRef}}
        service_account: {ref: {kind: IAMServiceAccount, attribute: email}}
        no_public_ip: {name: noPublicIP}
        proxy_uri: {name: proxyURI}
        boot_disk_size_gb: {name: bootDiskSizeGB, unreadable: true}
        data_disk_size_gb: {name: dataDiskSizeGB, unreadable: true}
        boot_disk_type: &unreadable {unreadable: true}
        data_disk_type: *unreadable
        disk_encryption: *unreadable
        instance_owners: *unreadable
        metadata: *unreadable
        no_remove_data_disk: *unreadable
        container_image: *unreadable
        container_image.repository: *optional
        vm_image: *unreadable
        vm_image.project: *optional
      unsupported:
        canIPForward: boolean
        upgradeHistory: [{action: string, containerImage: string, createTime: string, framework: string, snapshot: string, state: string, targetImage: string, targetVersion: string, version: string, vmImage: string}]
      status:
        observedState.createTime: {from: create_time}
        observedState.updateTime: {from: update_time}
        observedState.creator: {from: creator, shape: string}
        observedState.disks: {from: disks, shape: [{autoDelete: boolean, boot: boolean, deviceName: string, diskSizeGB: integer, guestOSFeatures: [{type: string}], index: integer, interface: string, kind: string, licenses: [string], mode: string, source: string, type: string}]}
      iam: {url: "https://notebooks.googleapis.com/v1/{projects/*/locations/*/instances/*}"}
      health: {state: "self.?state", pending: [PROVISIONING, INITIALIZING, REGISTERING, STARTING], failed: [DELETED]}
      laterSteps:
        - {of: update, does: change each setting in a call of its own, redone: true}
