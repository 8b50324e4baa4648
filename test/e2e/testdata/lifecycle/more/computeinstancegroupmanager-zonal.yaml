object:
  apiVersion: compute.cnrm.cloud.google.com/v1beta1
  kind: ComputeInstanceGroupManager
  metadata: {name: web}
  spec:
    location: us-central1-a
    baseInstanceName: web
    targetSize: 1
    instanceTemplateRef: {external: "projects/${PROJECT}/global/instanceTemplates/web"}
cloud: compute.googleapis.com/compute/beta/projects/${PROJECT}/zones/us-central1-a/instanceGroupManagers/web
created: {targetSize: 1}
edit:
  patch: {spec: {targetSize: 3}}
  want: {targetSize: 3}
drift:
  method: PATCH
  body: {targetSize: 9}
