object:
  apiVersion: secretmanager.cnrm.cloud.google.com/v1beta1
  kind: SecretManagerSecret
  metadata: {name: api-key, labels: {team: billing}}
  spec:
    replication: {automatic: true}
cloud: secretmanager.googleapis.com/v1/projects/${PROJECT}/secrets/api-key
created: {replication: {automatic: {}}, labels: {team: billing}}
edit:
  patch: {metadata: {labels: {team: sales}}, spec: {annotations: {owner: sales}}}
  want: {labels: {team: sales}, annotations: {owner: sales}}
drift:
  method: PATCH
  suffix: ?updateMask=annotations
  body: {annotations: {owner: intruder}}
