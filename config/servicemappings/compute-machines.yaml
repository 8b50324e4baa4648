apiVersion: pontoon.dev/v1alpha1
kind: ServiceMapping
metadata:
  name: compute-machines
spec:
  service: compute
  provider: {name: google}
  resources:
    - kind: ComputeDisk
      containers: {project: {ref: true}}
      fields:
        async_primary_disk.disk: &disk {ref: {kind: ComputeDisk, attribute: self_link}}
        disk_encryption_key.kms_key_self_link: &key {name: kmsKeyRef, ref: {kind: KMSCryptoKey, attribute: externalRef}}
        disk_encryption_key.kms_key_service_account: &account {ref: {kind: IAMServiceAccount, attribute: email}}
        image: &image {ref: {kind: ComputeImage, attribute: self_link}}
        params: {unreadable: true}
        snapshot: &snapshot {ref: {kind: ComputeSnapshot, attribute: self_link}}
        source_disk: *disk
        source_image_encryption_key.kms_key_self_link: *key
        source_image_encryption_key.kms_key_service_account: *account
        source_image_encryption_key.raw_key: {secret: true, type: string, unreadable: true}
        source_snapshot_encryption_key.kms_key_self_link: *key
        source_snapshot_encryption_key.kms_key_service_account: *account
        source_snapshot_encryption_key.raw_key: {secret: true, type: string, unreadable: true}
        create_snapshot_before_destroy: {local: true}
        create_snapshot_before_destroy_prefix: {local: true}
        disk_encryption_key.kms_key_name: *key
        source_image_encryption_key.kms_key_name: *key
        disk_encryption_key.raw_key: {unreadable: true}
        disk_encryption_key.rsa_encrypted_key: {unreadable: true}
        source_image_encryption_key.rsa_encrypted_key: {unreadable: true}
        source_storage_object: {unreadable: true}
        architecture: {unreadable: true}
      unsupported:
        interface: string
        multiWriter: boolean
        resourcePolicies: [ref]
      variants:
        - when: {location: zonal}
          type: google_compute_disk
          id: projects/{{project}}/zones/{{zone}}/disks/{{name}}
          list:
            url: https://compute.googleapis.com/compute/v1/projects/{{project}}/zones/{{zone}}/disks
            scan: {zone: [aggregated]}
            sweep: true
          iam: {url: "https://compute.googleapis.com/compute/v1/{projects/*/zones/*/disks/*}", style: compute}
        - when: {location: regional}
          type: google_compute_region_disk
          id: projects/{{project}}/regions/{{region}}/disks/{{name}}
          list:
            url: https://compute.googleapis.com/compute/v1/projects/{{project}}/regions/{{region}}/disks
            scan: {region: [aggregated]}
            sweep: true
          iam: {url: "https://compute.googleapis.com/compute/v1/{projects/*/regions/*/disks/*}", style: compute}
      health:
        url: "https://compute.googleapis.com/compute/v1/{{+externalRef}}"
        state: "self.?status"
        pending: [CREATING, RESTORING]
        failed: [FAILED, UNAVAILABLE]
      laterSteps:
        - {of: update, does: change each setting in a call of its own, redone: true}

    - kind: ComputeImage
      type: google_compute_image
      id: projects/{{project}}/global/images/{{name}}
      list:
        url: https://compute.googleapis.com/compute/v1/projects/{{project}}/global/images
        sweep: true
      fields:
        image_encryption_key.kms_key_self_link: &keyLink {ref: {kind: KMSCryptoKey, attribute: externalRef}}
        image_encryption_key.kms_key_service_account: *account
        params: {unreadable: true}
        source_disk: {name: diskRef, ref: {kind: ComputeDisk, attribute: self_link}}
        source_image: *image
        source_snapshot: *snapshot
        raw_disk: {unreadable: true}
        image_encryption_key.raw_key: {unreadable: true}
        image_encryption_key.rsa_encrypted_key: {unreadable: true}
        source_disk_encryption_key: {unreadable: true}
        source_image_encryption_key: {unreadable: true}
        source_snapshot_encryption_key: {unreadable: true}
      iam: {url: "https://compute.googleapis.com/compute/v1/{projects/*/global/images/*}", style: compute, conditions: true}
      health:
        url: "https://compute.googleapis.com/compute/v1/{{+externalRef}}"
        state: "self.?status"
        pending: [PENDING]
        failed: [FAILED]

    - kind: ComputeInstance
      id: projects/{{project}}/zones/{{zone}}/instances/{{name}}
      list:
        url: https://compute.googleapis.com/compute/v1/projects/{{project}}/zones/{{zone}}/instances
        scan: {zone: [aggregated]}
      fields:
        allow_stopping_for_update: {directive: true}
        attached_disk.kms_key_self_link: *key
        attached_disk.source: {name: sourceDiskRef, ref: {kind: ComputeDisk, attribute: self_link}}
        boot_disk.initialize_params.image: {name: sourceImageRef, ref: {kind: ComputeImage, attribute: self_link}}
        boot_disk.initialize_params.resource_manager_tags: {unreadable: true}
        boot_disk.kms_key_self_link: *key
        boot_disk.source: {name: sourceDiskRef, ref: {kind: ComputeDisk, attribute: self_link}}
        deletion_protection: {}
        metadata: {type: list, ignoreKeys: [startup-script]}
        network_interface.access_config.nat_ip: {ref: {kind: ComputeAddress, attribute: address}}
        network_interface.network: &network {ref: {kind: ComputeNetwork, attribute: self_link}}
        # The provider completes a short name only with a project of its own.
        network_interface.subnetwork: &subnetwork
          ref: {kind: ComputeSubnetwork, attribute: self_link}
          forms:
            - projects/{{subnetwork_project}}/regions/{{region}}/subnetworks/{{id}}
            - regions/{{region}}/subnetworks/{{id}}
            - "{{subnetwork_project}}/{{region}}/{{id}}"
            - "{{region}}/{{id}}"
            - "{{id}}"
        resource_policies: &resourcePolicy {ref: {kind: ComputeResourcePolicy, attribute: self_link}}
        scheduling.node_affinities.key: {required: false}
        scheduling.node_affinities.operator: {required: false}
        scheduling.node_affinities.values: {required: false}
        service_account.email: {name: serviceAccountRef, ref: {kind: IAMServiceAccount, attribute: email}}
        source_instance_template: {name: instanceTemplateRef, ref: {kind: ComputeInstanceTemplate, attribute: self_link}, unreadable: true}
        # The provider's importer moves this attribute's value into metadata.
        metadata_startup_script: {unreadable: true}
        desired_status: {readFrom: current_status}
        network_interface.network_ip: {aliases: {networkIpRef: {refs: [{kind: ComputeAddress, attribute: address}]}}}
        params: {unreadable: true}
        attached_disk.disk_encryption_key_raw: {unreadable: true}
        attached_disk.disk_encryption_key_rsa: {unreadable: true}
        attached_disk.disk_encryption_service_account: {unreadable: true}
        attached_disk.force_attach: {unreadable: true}
        boot_disk.disk_encryption_key_raw: {unreadable: true}
        boot_disk.disk_encryption_key_rsa: {unreadable: true}
        boot_disk.force_attach: {unreadable: true}
        boot_disk.initialize_params.source_image_encryption_key: {unreadable: true}
        boot_disk.initialize_params.source_snapshot_encryption_key: {unreadable: true}
      unsupported:
        scheduling.maintenanceInterval: string
        scheduling.nodeAffinities.value: {}
      variants:
        - when: {set: instanceTemplateRef}
          type: google_compute_instance_from_template
          skipImport: true
        - type: google_compute_instance
      iam: {url: "https://compute.googleapis.com/compute/v1/{projects/*/zones/*/instances/*}", style: compute, conditions: true}
      # A resource policy can be a schedule that stops the machine.
      health:
        state: >-
          want.?desired_status.orValue('RUNNING') != 'RUNNING' || has(want.resource_policies) ?
          '' : self.?current_status.orValue('')
        pending: [PENDING, PROVISIONING, STAGING]
        failed: [STOPPED, SUSPENDED, TERMINATED]
        message: >-
          self.current_status in ['PENDING', 'PROVISIONING', 'STAGING'] ? '' :
          'the machine is stopped; set spec.desiredStatus to RUNNING to start it, or to TERMINATED to leave it so'
      laterSteps:
        - {does: stop the machine or attach a security policy, redone: true}
        - {of: update, does: change each setting in a call of its own, redone: true}
        - of: update
          when: self.?current_status.orValue('') == 'TERMINATED' && !has(want.desired_status)
          does: start the machine again

    - kind: ComputeInstanceGroup
      type: google_compute_instance_group
      id: projects/{{project}}/zones/{{zone}}/instanceGroups/{{name}}
      list:
        url: https://compute.googleapis.com/compute/v1/projects/{{project}}/zones/{{zone}}/instanceGroups
        scan: {zone: [aggregated]}
        madeByGoogle: gke-.*-grp|k8s-ig--.*
      fields:
        instances: {ref: {kind: ComputeInstance, attribute: self_link}}
        network: *network
        zone: {required: true}
      laterSteps:
        - {does: add the instances, redone: true}
        - {of: update, does: change each setting in a call of its own, redone: true}

    - kind: ComputeInstanceTemplate
      type: google_compute_instance_template
      id: projects/{{project}}/global/instanceTemplates/{{name}}
      list:
        url: https://compute.googleapis.com/compute/v1/projects/{{project}}/global/instanceTemplates
        madeByGoogle: gke-.*-[0-9a-f]{8}
      immutableLabels: true
      fields:
        disk.disk_encryption_key.kms_key_self_link: *key
        disk.resource_policies: *resourcePolicy
        disk.source: {name: sourceDiskRef, ref: {kind: ComputeDisk}}
        disk.source_image: *image
        disk.source_image_encryption_key.kms_key_self_link: *keyLink
        disk.source_image_encryption_key.kms_key_service_account: *account
        disk.source_snapshot: *snapshot
        disk.source_snapshot_encryption_key.kms_key_self_link: *keyLink
        disk.source_snapshot_encryption_key.kms_key_service_account: *account
        metadata: {type: list, ignoreKeys: [startup-script]}
        network_interface.access_config.nat_ip: {ref: {kind: ComputeAddress, attribute: address}}
        network_interface.network: *network
        network_interface.subnetwork: *subnetwork
        resource_policies: *resourcePolicy
        scheduling.node_affinities.key: {required: false}
        scheduling.node_affinities.operator: {required: false}
        scheduling.node_affinities.values: {required: false}
        service_account.email: {name: serviceAccountRef, ref: {kind: IAMServiceAccount, attribute: email}}
        # The provider's importer moves this attribute's value into metadata.
        metadata_startup_script: {unreadable: true}
        region: {unreadable: true}
        resource_manager_tags: {unreadable: true}
        disk.resource_manager_tags: {unreadable: true}
        disk.source_image_encryption_key: {unreadable: true}
        disk.source_snapshot_encryption_key: {unreadable: true}
      unsupported:
        enableDisplay: boolean
        scheduling.maintenanceInterval: string
        scheduling.nodeAffinities.value: {}
      iam: {url: "https://compute.googleapis.com/compute/v1/{projects/*/global/instanceTemplates/*}", style: compute}

    - kind: ComputeNodeGroup
      type: google_compute_node_group
      id: projects/{{project}}/zones/{{zone}}/nodeGroups/{{name}}
      list:
        url: https://compute.googleapis.com/compute/v1/projects/{{project}}/zones/{{zone}}/nodeGroups
        scan: {zone: [aggregated]}
        sweep: true
      fields:
        node_template: {ref: {kind: ComputeNodeTemplate, attribute: self_link}}
        share_settings.project_map.id: {ref: {kind: Project}}
        share_settings.project_map.project_id: {ref: {kind: Project}}
        zone: {required: true}
        initial_size:
          unreadable: true
          aliases: {size: {description: "The number of nodes to start with. The provider cannot resize a group."}}
        size: {path: observedState.size}
      health:
        url: "https://compute.googleapis.com/compute/v1/{{+externalRef}}"
        state: "self.?status"
        pending: [CREATING]
        failed: [INVALID]
      laterSteps:
        - {of: update, does: change each setting in a call of its own, redone: true}

    - kind: ComputeNodeTemplate
      type: google_compute_node_template
      id: projects/{{project}}/regions/{{region}}/nodeTemplates/{{name}}
      list:
        url: https://compute.googleapis.com/compute/v1/projects/{{project}}/regions/{{region}}/nodeTemplates
        scan: {region: [aggregated]}
        sweep: true
      labels: node_affinity_labels
      immutableLabels: true
      fields:
        region: {required: true}
      health:
        url: "https://compute.googleapis.com/compute/v1/{{+externalRef}}"
        state: "self.?status"
        pending: [CREATING]
        failed: [INVALID]
        message: "self.?statusMessage"

    - kind: ComputeProjectMetadata
      type: google_compute_project_metadata
      name: "-"
      id: projects/{{project}}/commonInstanceMetadata
      import: "{{project}}"

    - kind: ComputeReservation
      type: google_compute_reservation
      id: projects/{{project}}/zones/{{zone}}/reservations/{{name}}
      list:
        url: https://compute.googleapis.com/compute/v1/projects/{{project}}/zones/{{zone}}/reservations
        scan: {zone: [aggregated]}
      fields:
        share_settings: {unreadable: true}
        share_settings.project_map.id: {name: keyRef, refs: [{kind: Project, takesAPIVersion: true}], forms: &bareProject ["{{id}}", "projects/{{id}}"]}
        share_settings.project_map.project_id: {path: shareSettings.projectMap.value.projectIDRef, refs: [{kind: Project}], forms: *bareProject}
        delete_after_duration: {unreadable: true}
      health: {state: "self.?status", pending: [CREATING], failed: [INVALID]}
      laterSteps:
        - {of: update, does: change each setting in a call of its own, redone: true}

    - kind: ComputeResourcePolicy
      type: google_compute_resource_policy
      id: projects/{{project}}/regions/{{region}}/resourcePolicies/{{name}}
      list:
        url: https://compute.googleapis.com/compute/v1/projects/{{project}}/regions/{{region}}/resourcePolicies
        scan: {region: [aggregated]}
        sweep: true
      fields:
        region: {required: true}
      unsupported:
        groupPlacementPolicy.maxDistance: integer
      status:
        observedState.creationTimestamp: {from: creationTimestamp, shape: string}
        observedState.id: {from: id, shape: integer}
        observedState.status: {from: status, shape: string}
      health:
        url: "https://compute.googleapis.com/compute/v1/{{+externalRef}}"
        state: "self.?status"
        pending: [CREATING]
        failed: [INVALID]

    - kind: ComputeSnapshot
      type: google_compute_snapshot
      id: projects/{{project}}/global/snapshots/{{name}}
      list:
        url: https://compute.googleapis.com/compute/v1/projects/{{project}}/global/snapshots
        sweep: true
      fields:
        snapshot_encryption_key.kms_key_self_link: *key
        snapshot_encryption_key.kms_key_service_account: *account
        source_disk: *disk
        source_disk_encryption_key.kms_key_service_account: *account
        zone: {unreadable: true}
        snapshot_encryption_key.raw_key: {unreadable: true}
        snapshot_encryption_key.rsa_encrypted_key: {unreadable: true}
        source_disk_encryption_key: {unreadable: true}
      iam: {url: "https://compute.googleapis.com/compute/v1/{projects/*/global/snapshots/*}", style: compute}
      health:
        url: "https://compute.googleapis.com/compute/v1/{{+externalRef}}"
        state: "self.?status"
        pending: [CREATING, UPLOADING]
        failed: [FAILED]
