apiVersion: pontoon.dev/v1alpha1
kind: ServiceMapping
metadata:
  name: datacatalog
spec:
  provider: {name: google}
  resources:
    - kind: DataCatalogTaxonomy
      type: google_data_catalog_taxonomy
      id: projects/{{project}}/locations/{{region}}/taxonomies/{{name}}
      list:
        url: https://datacatalog.googleapis.com/v1/projects/{{project}}/locations/{{region}}/taxonomies?pageSize=1000
        scan: {region: [regions, us, eu]}
        match: {display_name: displayName}
        unique: true
        sweep: true
      containers: {project: {ref: true}}
      status:
        observedState.policyTagCount: {from: policyTagCount, shape: integer}
        observedState.service: {from: service, shape: {identity: string, name: string}}
        observedState.taxonomyTimestamps: {from: taxonomyTimestamps, shape: {createTime: string, expiredTime: string, updateTime: string}}
      iam: {url: "https://datacatalog.googleapis.com/v1/{projects/*/locations/*/taxonomies/*}", style: post}

    - kind: DataCatalogPolicyTag
      type: google_data_catalog_policy_tag
      id: projects/{{project}}/locations/{{location}}/taxonomies/{{taxonomy}}/policyTags/{{name}}
      list:
        url: https://datacatalog.googleapis.com/v1/projects/{{project}}/locations/{{location}}/taxonomies/{{taxonomy}}/policyTags?pageSize=1000
        match: {display_name: displayName}
        unique: true
        sweep: true
      containers: {}
      fields:
        taxonomy: {ref: {kind: DataCatalogTaxonomy, attribute: externalRef}}
        parent_policy_tag: {ref: {kind: DataCatalogPolicyTag, attribute: name}}
      status:
        observedState: {shape: {}}
      iam: {url: "https://datacatalog.googleapis.com/v1/{projects/*/locations/*/taxonomies/*/policyTags/*}", style: post}
