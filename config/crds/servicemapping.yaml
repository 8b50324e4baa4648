apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: servicemappings.pontoon.dev
  labels:
    pontoon.dev/managed: "true"
spec:
  group: pontoon.dev
  scope: Cluster
  names:
    kind: ServiceMapping
    listKind: ServiceMappingList
    plural: servicemappings
    singular: servicemapping
    categories: [pontoon]
  versions:
    - name: v1alpha1
      served: true
      storage: true
      subresources:
        status: {}
      additionalPrinterColumns:
        - {name: Provider, type: string, jsonPath: .spec.provider.source}
        - {name: Version, type: string, jsonPath: .spec.provider.version}
        - {name: Ready, type: string, jsonPath: ".status.conditions[?(@.type=='Ready')].status"}
        - {name: Status, type: string, jsonPath: ".status.conditions[?(@.type=='Ready')].reason"}
        - {name: Age, type: date, jsonPath: .metadata.creationTimestamp}
      schema:
        openAPIV3Schema:
          description: Turns a Terraform provider's resource types into kinds. The controller installs their CRDs.
          type: object
          required: [spec]
          properties:
            apiVersion: {type: string}
            kind: {type: string}
            metadata:
              type: object
              properties:
                name: {type: string, maxLength: 63}
            spec:
              description: As in a mapping file. The controller checks it strictly, and reports in status.
              type: object
              x-kubernetes-preserve-unknown-fields: true
            status:
              type: object
              default: {observedGeneration: 0}
              properties:
                observedGeneration: {type: integer, format: int64}
                conditions:
                  type: array
                  items:
                    type: object
                    properties:
                      type: {type: string}
                      status: {type: string}
                      reason: {type: string}
                      message: {type: string}
                      lastTransitionTime: {type: string}
                accepted:
                  description: The last mapping that passed every check. It is the one that runs.
                  type: object
                  required: [version, generation, document]
                  properties:
                    version: {description: The format of this record., type: integer}
                    generation: {type: integer, format: int64}
                    document: {description: The mapping as JSON., type: string}
