- kind: AccessContextManagerAccessPolicy
  metadata: {name: org, annotations: {cnrm.cloud.google.com/organization-id: "123456789012"}}
  spec: {title: Organisation}
- kind: AccessContextManagerAccessLevel
  metadata: {name: office}
  spec: {accessPolicyRef: {name: org}, title: Office, basic: {conditions: [{ipSubnetworks: [192.0.2.0/24], members: [{user: "user:a@example.com"}]}]}}
- kind: AccessContextManagerAccessLevel
  metadata: {name: office}
  spec: {accessPolicyRef: {name: org}, title: Office, custom: {expr: {expression: "origin.region_code == 'GB'"}}}
  changes: [spec.basic, spec.custom.expr.expression]
- kind: AccessContextManagerServicePerimeter
  metadata: {name: data}
  spec:
    accessPolicyRef: {name: org}
    title: Data
    status:
      accessLevels: [{name: office}]
      restrictedServices: [storage.googleapis.com]
      ingressPolicies:
        - ingressFrom: {identities: [{user: "user:a@example.com"}], sources: [{accessLevelRef: {name: office}}]}
          ingressTo: {resources: [{projectRef: {external: projects/111}}]}
- kind: AccessContextManagerServicePerimeterResource
  metadata: {name: member}
  spec: {perimeterNameRef: {name: data}, resourceRef: {external: projects/111}}
