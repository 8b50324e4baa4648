apiVersion: pontoon.dev/v1alpha1
kind: ServiceMapping
metadata:
  name: resourcemanager
spec:
  provider: {name: google}
  resources:
    - kind: Project
      type: google_project
      id: projects/{{project_id}}
      # Google answers 403 for a project that does not exist.
      maybeAbsentError: does not have permission to access Project .* or it may not exist
      movable: true
      containers:
        folder: {ref: true, attribute: folder_id}
        organization: {ref: true}
      fields:
        auto_create_network: {directive: true, default: true}
        billing_account: {ref: {kind: BillingAccount}, forms: ["{{id}}", "billingAccounts/{{id}}"]}
        tags: {unreadable: true}
      iam:
        url: https://cloudresourcemanager.googleapis.com/v1/{projects/*}
        style: post
        conditions: true
        auditConfigs: true
        deletedWhen: lifecycleState=DELETE_REQUESTED
        namespaceDefault: true

    - kind: Folder
      type: google_folder
      id: folders/{{name}}
      absentWhen: {lifecycle_state: DELETE_REQUESTED}
      movable: true
      containers:
        folder: {ref: true, attribute: parent}
        organization: {ref: true, attribute: parent}
      fields:
        tags: {unreadable: true}
      iam:
        url: https://cloudresourcemanager.googleapis.com/v3/{folders/*}
        style: post
        conditions: true
        auditConfigs: true
        deletedWhen: state=DELETE_REQUESTED
