apiVersion: pontoon.dev/v1alpha1
kind: Blueprint
metadata:
  name: default-policies
spec:
  description: Baseline rules for pods and namespaces, which the API server enforces by itself.
  parameters:
    properties:
      exclude:
        description: The policies to leave out.
        type: array
        default: []
        items:
          type: string
          enum: [no-added-capabilities, no-default-namespace, no-host-namespaces, no-host-paths, no-host-ports,
            no-latest-tag, require-resources, protect-namespaces, deny-ingress]
      action: {type: string, enum: [Deny, Warn, Audit], default: Deny}
      systemNamespaces:
        description: Their pods are exempt, and they cannot be deleted.
        type: array
        minItems: 1
        items: {type: string}
        default: [kube-system, pontoon-system]
      isolatedNamespaces:
        description: Their pods take only the traffic that another NetworkPolicy allows.
        type: array
        x-kubernetes-list-type: set
        items: {type: string}
        default: []
  members:
    - name: podPolicy
      forEach: &podPolicies >-
        ${[
          {'name': 'no-added-capabilities', 'message': "containers may not add capabilities",
           'rule': "variables.containers.all(c, c.?securityContext.capabilities.add.orValue([]).size() == 0)"},
          {'name': 'no-default-namespace', 'message': "pods may not run in the namespace default",
           'rule': "request.namespace != 'default'"},
          {'name': 'no-host-namespaces', 'message': "pods may not share the host's network, processes or IPC",
           'rule': "![object.spec.?hostNetwork, object.spec.?hostPID, object.spec.?hostIPC].exists(shared, shared.orValue(false))"},
          {'name': 'no-host-paths', 'message': "pods may not mount the host's files",
           'rule': "object.spec.?volumes.orValue([]).all(v, !has(v.hostPath))"},
          {'name': 'no-host-ports', 'message': "containers may not use the host's ports",
           'rule': "variables.containers.all(c, c.?ports.orValue([]).all(p, p.?hostPort.orValue(0) == 0))"},
          {'name': 'no-latest-tag', 'message': "images need a digest, or a tag other than latest",
           'rule': "variables.containers.all(c, c.image.matches(':[^/]+$') && !c.image.endsWith(':latest'))"},
          {'name': 'require-resources', 'message': "containers need CPU and memory requests and a memory limit",
           'rule': "(object.spec.containers + object.spec.?initContainers.orValue([])).all(c, " +
            "c.?resources.requests.cpu.hasValue() && c.?resources.requests.memory.hasValue() && c.?resources.limits.memory.hasValue())"}
        ]}
      when: &wanted ${!(item.name in params.exclude)}
      object:
        apiVersion: admissionregistration.k8s.io/v1
        kind: ValidatingAdmissionPolicy
        metadata:
          name: &name ${item.name}.${set.name}.${set.namespace}
        spec:
          matchConstraints:
            resourceRules:
              - apiGroups: [""]
                apiVersions: [v1]
                operations: [CREATE, UPDATE]
                resources: [pods, pods/ephemeralcontainers]
          matchConditions:
            # A pod from before the policy can still lose its finalizers.
            - name: spec-is-new
              expression: oldObject == null || oldObject.spec != object.spec
          variables:
            - name: containers
              expression: >-
                dyn(object.spec.containers) + dyn(object.spec.?initContainers.orValue([])) +
                dyn(object.spec.?ephemeralContainers.orValue([]))
          validations:
            - expression: ${item.rule}
              message: ${item.message}

    - name: podBinding
      forEach: *podPolicies
      when: *wanted
      after: [podPolicy]
      object:
        apiVersion: admissionregistration.k8s.io/v1
        kind: ValidatingAdmissionPolicyBinding
        metadata:
          name: *name
        spec:
          policyName: *name
          validationActions: ["${params.action}"]
          matchResources:
            namespaceSelector:
              matchExpressions:
                - key: kubernetes.io/metadata.name
                  operator: NotIn
                  values: ${params.systemNamespaces}

    - name: namespacePolicy
      when: &protected ${!('protect-namespaces' in params.exclude)}
      object:
        apiVersion: admissionregistration.k8s.io/v1
        kind: ValidatingAdmissionPolicy
        metadata:
          name: &protection protect-namespaces.${set.name}.${set.namespace}
        spec:
          matchConstraints:
            resourceRules:
              - apiGroups: [""]
                apiVersions: [v1]
                operations: [DELETE]
                resources: [namespaces]
                resourceNames: ${params.systemNamespaces}
          validations:
            - expression: "false"
              message: system namespaces may not be deleted

    - name: namespaceBinding
      when: *protected
      after: [namespacePolicy]
      object:
        apiVersion: admissionregistration.k8s.io/v1
        kind: ValidatingAdmissionPolicyBinding
        metadata:
          name: *protection
        spec:
          policyName: *protection
          validationActions: ["${params.action}"]

    - name: denyIngress
      forEach: ${params.isolatedNamespaces}
      when: ${!('deny-ingress' in params.exclude)}
      object:
        apiVersion: networking.k8s.io/v1
        kind: NetworkPolicy
        metadata:
          name: deny-ingress
          namespace: ${item}
        spec:
          podSelector: {}
          policyTypes: [Ingress]
