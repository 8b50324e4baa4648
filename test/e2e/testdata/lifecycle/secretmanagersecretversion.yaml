needs:
  - apiVersion: v1
    kind: Secret
    metadata: {name: api-key}
    stringData: {value: open-sesame}
  - apiVersion: secretmanager.cnrm.cloud.google.com/v1beta1
    kind: SecretManagerSecret
    metadata: {name: api-key}
    spec:
      replication: {automatic: true}
object:
  apiVersion: secretmanager.cnrm.cloud.google.com/v1beta1
  kind: SecretManagerSecretVersion
  metadata: {name: first}
  spec:
    secretRef: {name: api-key}
    enabled: true
    secretData: {valueFrom: {secretKeyRef: {name: api-key, key: value}}}
cloud: secretmanager.googleapis.com/v1/projects/${PROJECT}/secrets/api-key/versions/${status.version}
created: {state: ENABLED, name: "${status.name}"}
edit:
  patch: {spec: {enabled: false}}
  want: {state: DISABLED}
drift:
  method: POST
  suffix: :enable
  body: {}
adopt:
  patch: {spec: {resourceID: "${status.version}"}}
remains: {state: DESTROYED}
