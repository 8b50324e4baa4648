apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: configconnectorcontexts.core.cnrm.cloud.google.com
  labels:
    pontoon.dev/managed: "true"
spec:
  group: core.cnrm.cloud.google.com
  scope: Namespaced
  names:
    kind: ConfigConnectorContext
    listKind: ConfigConnectorContextList
    plural: configconnectorcontexts
    singular: configconnectorcontext
  versions:
    - name: v1beta1
      served: true
      storage: true
      subresources:
        status: {}
      additionalPrinterColumns:
        - {name: Age, type: date, jsonPath: .metadata.creationTimestamp}
        - {name: Healthy, type: string, jsonPath: .status.healthy}
      schema:
        openAPIV3Schema:
          description: How the Google kinds of one namespace reach the cloud.
          type: object
          required: [spec]
          x-kubernetes-validations:
            - rule: self.metadata.name == 'configconnectorcontext.core.cnrm.cloud.google.com'
              message: the name must be configconnectorcontext.core.cnrm.cloud.google.com
          properties:
            apiVersion: {type: string}
            kind: {type: string}
            metadata: {type: object}
            spec:
              type: object
              x-kubernetes-validations:
                - rule: "!has(self.requestProjectPolicy) || self.requestProjectPolicy != 'BILLING_PROJECT' || has(self.billingProject)"
                  message: requestProjectPolicy BILLING_PROJECT needs billingProject
              properties:
                googleServiceAccount:
                  description: The account to impersonate. A ProviderConfig must allow it for this namespace.
                  type: string
                actuationMode:
                  description: Paused stops all cloud calls for this namespace.
                  type: string
                  enum: [Reconciling, Paused]
                requestProjectPolicy:
                  description: Whose quota the calls count against.
                  type: string
                  enum: [SERVICE_ACCOUNT_PROJECT, RESOURCE_PROJECT, BILLING_PROJECT]
                billingProject:
                  description: The project that BILLING_PROJECT means.
                  type: string
                  pattern: '^[a-z0-9][a-z0-9.:-]*$'
                stateIntoSpec:
                  description: Accepted and without effect, as Pontoon never writes spec.
                  type: string
                  enum: [Absent, Merge]
                managerNamespace:
                  description: Accepted and without effect.
                  type: string
                version:
                  description: Accepted and without effect.
                  type: string
                experiments:
                  description: Accepted and without effect.
                  type: object
                  x-kubernetes-preserve-unknown-fields: true
            status:
              type: object
              properties:
                healthy:
                  description: Whether the namespace has credentials.
                  type: boolean
                errors:
                  description: Why it has none.
                  type: array
                  items: {type: string}
                observedGeneration: {type: integer}
