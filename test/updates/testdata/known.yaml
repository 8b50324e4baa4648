# Edits that once were lost, refused or did harm. Removed fields are reset.
an emptied computed string is sent:
  objects: [{kind: BigQueryDataset, metadata: {name: sales}, spec: {location: US, storageBillingModel: PHYSICAL}}]
  edit: {storageBillingModel: ""}
  cloud: {storageBillingModel: "", location: US}
an emptied string that cannot change in place is refused:
  objects: [{kind: ComputeAddress, metadata: {name: fixed}, spec: {location: us-central1, addressType: INTERNAL, address: 10.128.0.9}}]
  edit: {address: ""}
  refused: "spec.address: the provider cannot send this change"
  cloud: {address: 10.128.0.9}
what a merge patch leaves out is cleared:
  objects: [{kind: ComputeNetworkFirewallPolicy, metadata: {name: edge}, spec: {description: Edge}}]
  edit: {description: ""}
  cloud: {description: "", name: edge}
an emptied secret is refused:
  objects:
    - {kind: IAMWorkforcePool, metadata: {name: staff-pool}, spec: {location: global, organizationRef: {external: organizations/123}}}
    - kind: IAMWorkforcePoolProvider
      metadata: {name: login}
      spec:
        location: global
        workforcePoolRef: {name: staff-pool}
        attributeMapping: {google.subject: assertion.sub}
        oidc:
          issuerUri: https://example.com
          clientId: client
          clientSecret: {value: {plainText: {value: first}}}
          webSsoConfig: {responseType: CODE, assertionClaimsBehavior: MERGE_USER_INFO_OVER_ID_TOKEN_CLAIMS}
  edit: {oidc: {clientSecret: {value: {plainText: {value: ""}}}}}
  refused: spec.oidc.clientSecret.value.plainText
  cloud: {oidc.clientSecret.value.plainText: first}
an update keeps both of what DCL calls alternatives:
  objects:
    - kind: OSConfigGuestPolicy
      metadata: {name: web}
      spec:
        assignment: {zones: [us-central1-a]}
        recipes: [{name: web, installSteps: [{scriptRun: {script: install}}], updateSteps: [{scriptRun: {script: update}}]}]
  edit: {description: Web}
  cloud: {description: Web, "recipes[0].installSteps[0].scriptRun.script": install, "recipes[0].updateSteps[0].scriptRun.script": update}
a member leaves one element while another has its value:
  objects:
    - kind: OSConfigGuestPolicy
      metadata: {name: tools}
      spec: {assignment: {zones: [us-central1-a]}, packages: [{name: a, desiredState: REMOVED}, {name: b, desiredState: REMOVED}]}
  edit: {packages: [{name: a}, {name: b, desiredState: REMOVED}]}
  cloud: {"packages[0].desiredState": "", "packages[1].desiredState": REMOVED}
a list of maps is emptied:
  objects: [{kind: OSConfigGuestPolicy, metadata: {name: all}, spec: {assignment: {zones: [us-central1-a], groupLabels: [{labels: {env: prod}}]}}}]
  edit: {assignment: {groupLabels: []}}
  cloud: {"assignment.groupLabels[0].labels.env": "", "assignment.zones[0]": us-central1-a}
status that only the API has is filled, and follows it:
  objects: [{kind: EssentialContactsContact, metadata: {name: ops}, spec: {email: ops@example.com, languageTag: en, notificationCategorySubscriptions: [ALL]}}]
  at: essentialcontacts.googleapis.com/v1/
  drift: {validationState: INVALID}
  edit: {}
  status: {observedState.validationState: INVALID}
status that only the API has outlasts an update:
  objects: [{kind: DataCatalogTaxonomy, metadata: {name: privacy}, spec: {region: us, displayName: Privacy}}]
  at: datacatalog.googleapis.com/v1/
  drift: {policyTagCount: 3}
  edit: {description: Privacy}
  cloud: {description: Privacy}
  status: {observedState.policyTagCount: "3"}
an edit that the hash of a set overlooks is refused:
  objects:
    - kind: ComputeBackendService
      metadata: {name: web}
      spec: {location: global, backend: [{group: {instanceGroupRef: &group {external: projects/shop/zones/us-east1-b/instanceGroups/web}}}]}
  edit: {backend: [{group: {instanceGroupRef: *group}, preference: PREFERRED}]}
  refused: "spec.backend.preference: the provider cannot send this change"
an edit of a document names its member:
  objects: [{kind: MonitoringDashboard, metadata: {name: home}, spec: {displayName: Home, gridLayout: {widgets: [{blank: {}}]}}}]
  edit: {displayName: ""}
  refused: (the change is to spec.displayName)
  cloud: {displayName: Home}
DCL's alternatives are named as the manifest has them:
  objects:
    - kind: DLPJobTrigger
      metadata: {name: nightly}
      spec:
        projectRef: {external: projects/PROJECT-ID}
        status: HEALTHY
        triggers: [{schedule: {recurrencePeriodDuration: 86400s}}]
        inspectJob: {storageConfig: {cloudStorageOptions: {fileSet: {url: gs://records/*}}}}
  edit: {inspectJob: {storageConfig: {cloudStorageOptions: {fileSet: {url: ""}}}}}
  refused: spec.inspectJob.storageConfig.cloudStorageOptions.fileSet.regexFileSet, spec.inspectJob.storageConfig.cloudStorageOptions.fileSet.url
an emptied member of a block that is a set is not passed over:
  objects:
    - {kind: StorageBucket, metadata: {name: logs}, spec: {location: US, lifecycleRule: [{action: {type: Delete}, condition: {age: 7, withState: LIVE}}]}}
  edit: {lifecycleRule: [{action: {type: Delete}, condition: {age: 7, withState: ""}}]}
  refused: "spec.lifecycleRule.condition.withState: the provider cannot send this change"
