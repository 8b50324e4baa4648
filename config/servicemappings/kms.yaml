apiVersion: pontoon.dev/v1alpha1
kind: ServiceMapping
metadata:
  name: kms
spec:
  provider: {name: google}
  # The default quota is 300 reads a minute for each calling project.
  qps: 4
  resources:
    - kind: KMSKeyRing
      type: google_kms_key_ring
      id: projects/{{project}}/locations/{{location}}/keyRings/{{name}}
      list:
        url: https://cloudkms.googleapis.com/v1/projects/{{project}}/locations/{{location}}/keyRings
        sweep: true
      status:
        selfLink: {template: "{{+externalRef}}"}
      iam: {url: "https://cloudkms.googleapis.com/v1/{projects/*/locations/*/keyRings/*}", conditions: true}

    - kind: KMSCryptoKey
      type: google_kms_crypto_key
      id: projects/{{project}}/locations/{{location}}/keyRings/{{key_ring}}/cryptoKeys/{{name}}
      list:
        url: https://cloudkms.googleapis.com/v1/projects/{{project}}/locations/{{location}}/keyRings/{{key_ring}}/cryptoKeys
        sweep: true
      fields:
        key_ring:
          ref: {kind: KMSKeyRing, attribute: externalRef}
          forms:
            - projects/{{project}}/locations/{{location}}/keyRings/{{ring}}
            - "{{project}}/{{location}}/{{ring}}"
            - "{{location}}/{{ring}}"
        skip_initial_version_creation: {createOnly: true}
      status:
        selfLink: {template: "{{+externalRef}}"}
      iam: {url: "https://cloudkms.googleapis.com/v1/{projects/*/locations/*/keyRings/*/cryptoKeys/*}", conditions: true}

    - kind: KMSImportJob
      type: google_kms_key_ring_import_job
      alsoServed: [v1alpha1]
      observedState: true
      id: projects/{{project}}/locations/{{location}}/keyRings/{{key_ring}}/importJobs/{{import_job_id}}
      list:
        url: https://cloudkms.googleapis.com/v1/projects/{{project}}/locations/{{location}}/keyRings/{{key_ring}}/importJobs
        sweep: true
      fields:
        key_ring: {name: kmsKeyRingRef, ref: {kind: KMSKeyRing, attribute: externalRef}}
        attestation: {single: true}
        public_key: {single: true}
      status:
        observedState.createTime: {from: createTime, shape: string}
        observedState.attestation.certChains:
          from: attestation.certChains
          shape: {caviumCerts: [string], googleCardCerts: [string], googlePartitionCerts: [string]}
        observedState.expireEventTime: {from: expireEventTime, shape: string}
        observedState.generateTime: {from: generateTime, shape: string}
      health: {state: "self.?state", pending: [PENDING_GENERATION]}

    - kind: KMSKeyHandle
      type: google_kms_key_handle
      alsoServed: [v1alpha1]
      observedState: true
      id: projects/{{project}}/locations/{{location}}/keyHandles/{{name}}
      list:
        url: https://cloudkms.googleapis.com/v1/projects/{{project}}/locations/{{location}}/keyHandles
        sweep: true
      containers:
        project: {ref: true}
      fields:
        location: {required: false}
        resource_type_selector: {required: false}

    # Every folder has one. Deleting the object clears its key project.
    - kind: KMSAutokeyConfig
      type: google_kms_autokey_config
      alsoServed: [v1alpha1]
      observedState: true
      id: folders/{{folder}}/autokeyConfig
      containers:
        folder: {ref: true}
      fields:
        key_project: {name: keyProject, refs: [{kind: Project}], forms: ["projects/{{id}}", "{{id}}"]}
      unsupported:
        projectRef: kindRef
      status:
        observedState.state: {shape: string}
