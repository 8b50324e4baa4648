- kind: ApigeeEnvgroup
  metadata: {name: public}
  given:
    - {url: "apigee.googleapis.com/v1/organizations?parent=projects/PROJECT-ID", body: {analyticsRegion: us-east1}}
    - {url: apigee.googleapis.com/v1/organizations/PROJECT-ID/environments, body: {name: prod}}
  spec: {organizationRef: &org {external: organizations/PROJECT-ID}, hostnames: [api.example.com]}
- {kind: ApigeeEnvgroup, metadata: {name: public}, edit: {hostnames: [api.example.org]}, changes: [spec.hostnames]}
- {kind: ApigeeEnvgroupAttachment, metadata: {name: prod}, spec: {envgroupRef: {name: public}, environmentRef: &env {external: organizations/PROJECT-ID/environments/prod}}}
- {kind: ApigeeInstance, metadata: {name: east}, spec: {organizationRef: *org, location: us-east1, ipRange: 10.0.0.0/22}}
- {kind: ApigeeInstanceAttachment, metadata: {name: prod}, spec: {instanceRef: {name: east}, environmentRef: *env}}
- kind: ApigeeEndpointAttachment
  metadata: {name: backend}
  spec: {organizationRef: *org, location: us-east1, serviceAttachmentRef: {external: projects/demo/regions/us-east1/serviceAttachments/backend}}
