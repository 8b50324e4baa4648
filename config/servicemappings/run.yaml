apiVersion: pontoon.dev/v1alpha1
kind: ServiceMapping
metadata:
  name: run
spec:
  provider: {name: google}
  resources:
    - kind: RunService
      type: google_cloud_run_v2_service
      id: projects/{{project}}/locations/{{location}}/services/{{name}}
      list:
        url: https://run.googleapis.com/v2/projects/{{project}}/locations/{{location}}/services
        scan: {location: [regions]}
        sweep: true
      containers:
        project: {ref: true}
      fields:
        template.containers.env.value_source.secret_key_ref.secret: {ref: &secret {kind: SecretManagerSecret, attribute: name}}
        template.containers.env.value_source.secret_key_ref.version:
          {ref: &version {kind: SecretManagerSecretVersion, attribute: version}}
        template.containers.ports: {type: list}
        template.encryption_key: {ref: {kind: KMSCryptoKey, attribute: externalRef}}
        # Other tools name the revisions that they deploy, and a name cannot be used twice.
        template.revision: {singleUse: true}
        template.service_account: {ref: {kind: IAMServiceAccount, attribute: email}}
        template.volumes.cloud_sql_instance.instances: {ref: {kind: SQLInstance, attribute: connection_name}}
        template.volumes.secret.items.version: {ref: *version}
        template.volumes.secret.secret: {ref: *secret}
        template.vpc_access.connector: {ref: {kind: VPCAccessConnector, attribute: externalRef}}
        template.vpc_access.network_interfaces.network: {ref: {kind: ComputeNetwork, attribute: externalRef}}
        template.vpc_access.network_interfaces.subnetwork: {ref: {kind: ComputeSubnetwork, attribute: externalRef}}
        terminal_condition: {single: true}
      iam: {url: "https://run.googleapis.com/v2/{projects/*/locations/*/services/*}"}
      health: &rolledOut
        state: "self.?terminal_condition[?0].state"
        pending: [CONDITION_PENDING, CONDITION_RECONCILING]
        failed: [CONDITION_FAILED]
        message: "self.?terminal_condition[?0].message"

    - kind: RunJob
      type: google_cloud_run_v2_job
      id: projects/{{project}}/locations/{{location}}/jobs/{{name}}
      list:
        url: https://run.googleapis.com/v2/projects/{{project}}/locations/{{location}}/jobs
        scan: {location: [regions]}
        sweep: true
      containers:
        project: {ref: true}
      fields:
        location: {required: false}
        template.template: {required: false}
        template.template.containers.env.name: {required: false}
        template.template.containers.env.value_source.secret_key_ref.secret: {ref: *secret, required: false}
        template.template.containers.env.value_source.secret_key_ref.version: {ref: *version, required: false}
        template.template.containers.image: {required: false}
        template.template.containers.startup_probe.http_get.http_headers.name: {required: false}
        template.template.containers.volume_mounts.mount_path: {required: false}
        template.template.containers.volume_mounts.name: {required: false}
        template.template.encryption_key: {ref: {kind: KMSCryptoKey, attribute: externalRef}}
        template.template.service_account: {ref: {kind: IAMServiceAccount, attribute: email}}
        template.template.volumes.cloud_sql_instance.instances:
          {name: instanceRefs, ref: {kind: SQLInstance, attribute: connection_name}}
        template.template.volumes.gcs.bucket: {ref: {kind: StorageBucket}, required: false}
        template.template.volumes.name: {required: false}
        template.template.volumes.nfs.server: {required: false}
        template.template.volumes.secret.items.path: {required: false}
        template.template.volumes.secret.items.version: {ref: *version, required: false}
        template.template.volumes.secret.secret: {ref: *secret, required: false}
        template.template.vpc_access.connector: {ref: {kind: VPCAccessConnector, attribute: externalRef}}
        template.template.vpc_access.network_interfaces.network: {ref: {kind: ComputeNetwork, attribute: externalRef}}
        template.template.vpc_access.network_interfaces.subnetwork: {ref: {kind: ComputeSubnetwork, attribute: externalRef}}
      unsupported:
        template.template.containers.livenessProbe:
          failureThreshold: integer
          httpGet: {httpHeaders: [{name: string, value: string}], path: string, port: integer}
          initialDelaySeconds: integer
          periodSeconds: integer
          tcpSocket: {port: integer}
          timeoutSeconds: integer
      status:
        lastModifiedCookie: {shape: string}
        latestCreatedExecution.completionStatus: {from: latestCreatedExecution.completionStatus, shape: string}
        latestCreatedExecution.deleteTime: {from: latestCreatedExecution.deleteTime, shape: string}
      iam: {url: "https://run.googleapis.com/v2/{projects/*/locations/*/jobs/*}"}
      health: *rolledOut
