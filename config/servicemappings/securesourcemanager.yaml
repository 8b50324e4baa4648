apiVersion: pontoon.dev/v1alpha1
kind: ServiceMapping
metadata:
  name: securesourcemanager
spec:
  provider: {name: google}
  resources:
    - kind: SecureSourceManagerInstance
      alsoServed: [v1alpha1]
      type: google_secure_source_manager_instance
      id: projects/{{project}}/locations/{{location}}/instances/{{instance_id}}
      list:
        url: https://securesourcemanager.googleapis.com/v1/projects/{{project}}/locations/{{location}}/instances
        scan: {location: ["-"]}
        sweep: true
      containers: {project: {ref: true}}
      observedState: true
      immutableLabels: true
      fields:
        labels: {}
        kms_key: {ref: {kind: KMSCryptoKey, attribute: externalRef}}
        private_config.ca_pool: {ref: {kind: PrivateCACAPool, attribute: externalRef}}
        private_config.is_private: {default: false}
        host_config: {single: true}
        host_config.git_http: {name: gitHTTP}
        host_config.git_ssh: {name: gitSSH}
      status:
        observedState.privateConfig.httpServiceAttachment: {from: private_config.http_service_attachment}
        observedState.privateConfig.sshServiceAttachment: {from: private_config.ssh_service_attachment}
      iam: {url: "https://securesourcemanager.googleapis.com/v1/{projects/*/locations/*/instances/*}"}
      health: {state: "self.?state", pending: [CREATING], failed: [PAUSED, DELETING], message: "self.?state_note"}

    - kind: SecureSourceManagerRepository
      alsoServed: [v1alpha1]
      type: google_secure_source_manager_repository
      id: projects/{{project}}/locations/{{location}}/repositories/{{repository_id}}
      list:
        url: https://securesourcemanager.googleapis.com/v1/projects/{{project}}/locations/{{location}}/repositories
        sweep: true
      containers: {project: {ref: true}}
      observedState: true
      fields:
        instance: {ref: {kind: SecureSourceManagerInstance, attribute: externalRef}}
        initial_config: {createOnly: true}
        uris: {single: true}
        uris.git_https: {name: gitHTTPS}
      status:
        observedState.etag: {from: etag, shape: string}
      iam: {url: "https://securesourcemanager.googleapis.com/v1/{projects/*/locations/*/repositories/*}"}
