apiVersion: pontoon.dev/v1alpha1
kind: ServiceMapping
metadata:
  name: cloudbuild
spec:
  provider: {name: google}
  resources:
    - kind: CloudBuildTrigger
      type: google_cloudbuild_trigger
      # The API finds a trigger by its name as well as by its ID.
      id: projects/{{project}}/locations/{{location}}/triggers/{{name}}
      list:
        url: https://cloudbuild.googleapis.com/v1/projects/{{project}}/locations/{{location}}/triggers
        scan: {location: [global, regions]}
        sweep: true
      fields:
        location: {default: global}
        service_account:
          ref: {kind: IAMServiceAccount, attribute: externalRef}
        trigger_template.repo_name: {name: repoRef, ref: {kind: SourceRepoRepository}}
        pubsub_config.topic: {ref: {kind: PubSubTopic, attribute: externalRef}, required: false}
        pubsub_config.service_account_email: {name: serviceAccountRef, ref: {kind: IAMServiceAccount, attribute: email}}
        webhook_config.secret: {ref: &version {kind: SecretManagerSecretVersion, attribute: name}, required: false}
        github.enterprise_config_resource_name: &github {ref: {kind: CloudBuildGithubEnterpriseConfig, attribute: externalRef}}
        github.pull_request.branch: &optional {required: false}
        git_file_source.path: *optional
        git_file_source.repo_type: *optional
        git_file_source.github_enterprise_config: *github
        git_file_source.bitbucket_server_config: &bitbucket {ref: {kind: CloudBuildBitbucketServerConfig, attribute: externalRef}, required: false}
        git_file_source.repository: &repository {ref: {kind: CloudBuildV2Repository, attribute: externalRef}}
        source_to_build.ref: *optional
        source_to_build.repo_type: *optional
        source_to_build.github_enterprise_config: *github
        source_to_build.bitbucket_server_config: *bitbucket
        source_to_build.repository: *repository
        bitbucket_server_trigger_config.bitbucket_server_config_resource: *bitbucket
        bitbucket_server_trigger_config.project_key: *optional
        bitbucket_server_trigger_config.repo_slug: *optional
        bitbucket_server_trigger_config.pull_request.branch: *optional
        build.logs_bucket: {ref: {kind: StorageBucket, attribute: url}}
        build.available_secrets.secret_manager: *optional
        build.available_secrets.secret_manager.env: *optional
        build.available_secrets.secret_manager.version_name: {name: versionRef, ref: *version, required: false}
        build.secret.kms_key_name: {name: kmsKeyRef, ref: {kind: KMSCryptoKey, attribute: externalRef}, required: false}
        build.source.repo_source.repo_name: {name: repoRef, ref: {kind: SourceRepoRepository}, required: false}
        build.source.storage_source.bucket: {ref: {kind: StorageBucket}, required: false}
        build.source.storage_source.object: *optional
        build.step: *optional
        build.step.name: *optional
        build.step.volumes.name: *optional
        build.step.volumes.path: *optional
      exclusive:
        - [build, filename, git_file_source]
        - [trigger_template, github, bitbucket_server_trigger_config, pubsub_config, webhook_config, repository_event_config]
        - [trigger_template.branch_name, trigger_template.tag_name, trigger_template.commit_sha]
        - [github.push, github.pull_request]
      status:
        observedState.createTime: {from: create_time}
        observedState.id: {from: trigger_id}

    - kind: CloudBuildWorkerPool
      alsoServed: [v1alpha1]
      type: google_cloudbuild_worker_pool
      id: projects/{{project}}/locations/{{location}}/workerPools/{{name}}
      list:
        url: https://cloudbuild.googleapis.com/v1/projects/{{project}}/locations/{{location}}/workerPools
        scan: {location: [regions]}
        sweep: true
      containers: {project: {ref: true}}
      observedState: true
      fields:
        worker_config: {path: privatePoolV1Config.workerConfig}
        worker_config.no_external_ip:
          path: privatePoolV1Config.networkConfig.egressOption
          type: string
          values: {NO_PUBLIC_EGRESS: true, PUBLIC_EGRESS: false, EGRESS_OPTION_UNSPECIFIED: null}
          description: PUBLIC_EGRESS, or NO_PUBLIC_EGRESS for workers with no external address.
        network_config.peered_network:
          path: privatePoolV1Config.networkConfig.peeredNetworkRef
          ref: {kind: ComputeNetwork, attribute: externalRef}
        network_config.peered_network_ip_range: {path: privatePoolV1Config.networkConfig.peeredNetworkIPRange}
      status:
        observedState.workerConfig.diskSizeGb: {from: worker_config.disk_size_gb}
        observedState.workerConfig.machineType: {from: worker_config.machine_type}
        observedState.networkConfig.peeredNetwork: {from: network_config.peered_network}
        observedState.networkConfig.peeredNetworkIPRange: {from: network_config.peered_network_ip_range}
        observedState.networkConfig.egressOption: {from: privatePoolV1Config.networkConfig.egressOption, shape: string}
        observedState.etag: {from: etag, shape: string}
      health: {state: "self.?state", pending: [CREATING], failed: [DELETING, DELETED]}
