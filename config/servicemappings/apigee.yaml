apiVersion: pontoon.dev/v1alpha1
kind: ServiceMapping
metadata:
  name: apigee
spec:
  provider: {name: google}
  resources:
    - kind: ApigeeEnvgroup
      alsoServed: [v1alpha1]
      type: google_apigee_envgroup
      id: organizations/{{org_id}}/envgroups/{{name}}
      list:
        url: https://apigee.googleapis.com/v1/organizations/{{org_id}}/envgroups
        items: environmentGroups
        scan: {org_id: [project]}
        sweep: true
      fields:
        org_id: &organization
          name: organizationRef
          ref: {kind: ApigeeOrganization, attribute: externalRef}
          forms: ["organizations/{{organization}}", "{{organization}}"]
      status:
        observedState.name: {from: name}
        observedState.createdAt: {from: createdAt, shape: integer}
        observedState.lastModifiedAt: {from: lastModifiedAt, shape: integer}
        observedState.state: {from: state, shape: string}
      health: {url: "https://apigee.googleapis.com/v1/{{+externalRef}}", state: "self.?state", pending: [CREATING]}

    - kind: ApigeeEnvgroupAttachment
      alsoServed: [v1alpha1]
      type: google_apigee_envgroup_attachment
      id: organizations/{{organization}}/envgroups/{{envgroup_id}}/attachments/{{name}}
      list:
        url: https://apigee.googleapis.com/v1/organizations/{{organization}}/envgroups/{{envgroup_id}}/attachments
        items: environmentGroupAttachments
        match: {environment: environment}
        unique: true
        sweep: true
      observedState: true
      fields:
        envgroup_id: {name: envgroupRef, ref: {kind: ApigeeEnvgroup, attribute: externalRef}}
        environment: &environment
          ref: {kind: ApigeeEnvironment}
          forms: ["{{short}}", "organizations/{{organization}}/environments/{{short}}"]
          required: false
      status:
        observedState.createdAt: {from: createdAt, shape: string}

    - kind: ApigeeInstance
      alsoServed: [v1alpha1]
      type: google_apigee_instance
      id: organizations/{{org_id}}/instances/{{name}}
      list:
        url: https://apigee.googleapis.com/v1/organizations/{{org_id}}/instances
        scan: {org_id: [project]}
        sweep: true
      observedState: true
      fields:
        org_id: *organization
        disk_encryption_key_name: {name: diskEncryptionKMSCryptoKeyRef, ref: {kind: KMSCryptoKey, attribute: externalRef}}
        ip_range: {unreadable: true}
        peering_cidr_range: {name: peeringCIDRRange}
        access_logging_config.enabled: {required: false, default: false}
      status:
        observedState.createdAt: {from: createdAt, shape: integer}
        observedState.lastModifiedAt: {from: lastModifiedAt, shape: integer}
        observedState.runtimeVersion: {from: runtimeVersion, shape: string}
        observedState.state: {from: state, shape: string}
      health: {url: "https://apigee.googleapis.com/v1/{{+externalRef}}", state: "self.?state", pending: [CREATING]}

    - kind: ApigeeInstanceAttachment
      alsoServed: [v1alpha1]
      type: google_apigee_instance_attachment
      id: organizations/{{organization}}/instances/{{instance_id}}/attachments/{{name}}
      list:
        url: https://apigee.googleapis.com/v1/organizations/{{organization}}/instances/{{instance_id}}/attachments
        match: {environment: environment}
        unique: true
        sweep: true
      observedState: true
      fields:
        instance_id: {name: instanceRef, ref: {kind: ApigeeInstance, attribute: externalRef}}
        environment: *environment
      status:
        observedState.createdAt: {from: createdAt, shape: string}

    - kind: ApigeeEndpointAttachment
      alsoServed: [v1alpha1]
      type: google_apigee_endpoint_attachment
      id: organizations/{{org_id}}/endpointAttachments/{{endpoint_attachment_id}}
      list:
        url: https://apigee.googleapis.com/v1/organizations/{{org_id}}/endpointAttachments
        scan: {org_id: [project]}
      # The importer fails on every ID.
      skipImport: true
      observedState: true
      fields:
        org_id: *organization
        location: {required: false}
        service_attachment: {ref: {kind: ComputeServiceAttachment, attribute: externalRef}, required: false}
      status:
        observedState.state: {from: state, shape: string}
      health:
        url: "https://apigee.googleapis.com/v1/{{+externalRef}}"
        state: 'self.?state.orValue("") == "CREATING" ? self.?state : self.?connection_state'
        pending: [CREATING, PENDING]
        failed: [REJECTED, CLOSED, FROZEN, NEEDS_ATTENTION, UNAVAILABLE]
