apiVersion: pontoon.dev/v1alpha1
kind: ServiceMapping
metadata:
  name: gkehub
spec:
  provider: {name: google}
  resources:
    - kind: GKEHubFeatureMembership
      type: google_gke_hub_feature_membership
      # The importer has no place for the membership's location.
      id: projects/{{project}}/locations/{{location}}/features/{{feature}}/locations/{{membership_location}}/memberships/{{membership}}
      skipImport: true
      containers: {project: {ref: true}}
      fields:
        feature: {ref: {kind: GKEHubFeature}}
        membership:
          ref: {kind: GKEHubMembership}
          forms: ["{{short}}", "projects/{{owner}}/locations/{{place}}/memberships/{{short}}"]
        membership_location: {default: global}
        configmanagement.config_sync.git.gcp_service_account_email: &account
          name: gcpServiceAccountRef
          ref: {kind: IAMServiceAccount, attribute: email}
        configmanagement.config_sync.oci.gcp_service_account_email: *account
        configmanagement.config_sync.metrics_gcp_service_account_email:
          name: metricsGcpServiceAccountRef
          ref: {kind: IAMServiceAccount, attribute: email}
        # Declaring configSync has always turned it on.
        configmanagement.config_sync.enabled: {default: true}
        policycontroller.policy_controller_hub_config: {required: false}
        policycontroller.policy_controller_hub_config.deployment_configs:
          {type: map, key: component_name, keys: [admission, audit, mutation]}
      unsupported:
        configmanagement.binauthz: {enabled: boolean}
