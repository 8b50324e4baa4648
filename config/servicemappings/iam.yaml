apiVersion: pontoon.dev/v1alpha1
kind: ServiceMapping
metadata:
  name: iam
spec:
  provider: {name: google}
  resources:
    - kind: IAMServiceAccount
      type: google_service_account
      id: projects/{{project}}/serviceAccounts/{{account_id}}@{{project}}.iam.gserviceaccount.com
      fields:
        create_ignore_already_exists: {omit: true}
      iam: {url: "https://iam.googleapis.com/v1/{projects/*/serviceAccounts/*}", style: post-query, conditions: true}

    # The private key is returned once, so there is no ID to read it back by.
    - kind: IAMServiceAccountKey
      type: google_service_account_key
      unreliableAbsence: true
      fields:
        service_account_id: {name: serviceAccountRef, ref: {kind: IAMServiceAccount, attribute: email}}
        # Each read sends it, so a state that is made from status must have it.
        public_key_type: {default: TYPE_X509_PEM_FILE}
      secret:
        annotation: cnrm.cloud.google.com/create-gsa-key-secret
        data:
          key.json: {from: private_key, base64: true}

    - kind: IAMCustomRole
      containers: {project: {}, organization: {}}
      # A deleted role can still be read. Creating it again restores it.
      absentWhen: {deleted: true}
      variants:
        - when: {container: project}
          type: google_project_iam_custom_role
          id: projects/{{project}}/roles/{{role_id}}
        - when: {container: organization}
          type: google_organization_iam_custom_role
          id: organizations/{{org_id}}/roles/{{role_id}}

    - kind: IAMAccessBoundaryPolicy
      type: google_iam_access_boundary_policy
      id: policies/{{+parent}}/accessboundarypolicies/{{name}}
      import: "{{+parent}}/{{name}}"
      fields:
        parent:
          name: projectRef
          ref: {kind: Project}
          forms: ["cloudresourcemanager.googleapis.com%2Fprojects%2F{{id}}", "projects/{{id}}", "{{id}}"]
