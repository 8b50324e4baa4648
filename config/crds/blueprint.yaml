apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: blueprints.pontoon.dev
  labels:
    pontoon.dev/managed: "true"
spec:
  group: pontoon.dev
  scope: Cluster
  names:
    kind: Blueprint
    listKind: BlueprintList
    plural: blueprints
    singular: blueprint
    categories: [pontoon]
  versions:
    - name: v1alpha1
      served: true
      storage: true
      additionalPrinterColumns:
        - {name: Description, type: string, jsonPath: .spec.description}
        - {name: Age, type: date, jsonPath: .metadata.creationTimestamp}
      schema:
        openAPIV3Schema:
          description: Members that a DesiredSet in any namespace gets by giving parameters.
          type: object
          required: [spec]
          properties:
            apiVersion: {type: string}
            kind: {type: string}
            metadata: {type: object}
            spec:
              type: object
              required: [members]
              properties:
                description:
                  description: What the blueprint makes.
                  type: string
                parameters:
                  description: The schema of the parameters, written as that of an object in a CRD.
                  type: object
                  x-kubernetes-preserve-unknown-fields: true
                members:
                  type: array
                  minItems: 1
                  maxItems: 5000
                  items:
                    type: object
                    required: [name, object]
                    properties:
                      name:
                        description: What other members call this one, in after and as members.NAME.
                        type: string
                        pattern: ^[a-zA-Z][a-zA-Z0-9_]*$
                      forEach:
                        description: A ${...} that gives a list. There is an object for each element, which it sees as item.
                        type: string
                        minLength: 1
                      when:
                        description: A ${...} that gives true or false. The object is a member only while it is true.
                        type: string
                        minLength: 1
                      after:
                        description: The members that must be ready before this one is applied. They are deleted after it.
                        type: array
                        items: {type: string}
                      object:
                        description: Any Kubernetes object. Its strings may hold CEL expressions in ${...}.
                        type: object
                        x-kubernetes-preserve-unknown-fields: true
