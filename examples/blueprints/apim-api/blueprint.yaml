apiVersion: pontoon.dev/v1alpha1
kind: Blueprint
metadata:
  name: apim-api
spec:
  description: A versioned API on a shared Azure API Management service.
  parameters:
    required: [serviceRef, displayName, path, versions]
    properties:
      serviceRef: &ref
        type: object
        properties:
          name: {type: string}
          namespace: {type: string}
          external: {type: string}
      displayName: {type: string}
      description: {type: string}
      path: {type: string}
      apiType: {type: string, enum: [http, graphql, soap, websocket], default: http}
      versioningScheme: {type: string, enum: [Segment, Header, Query], default: Segment}
      versionParameter:
        description: The header or query parameter that holds the version, under those schemes.
        type: string
        default: api-version
      contact:
        type: object
        properties:
          name: {type: string}
          email: {type: string}
          url: {type: string}
      backends:
        type: array
        default: []
        x-kubernetes-list-type: map
        x-kubernetes-list-map-keys: [name]
        items:
          type: object
          required: [name, url]
          properties:
            name: &name {type: string, pattern: "^[a-z0-9]([-a-z0-9]*[a-z0-9])?$", maxLength: 30}
            url: {type: string, pattern: "^https?://"}
            description: {type: string}
            validateCertificate: {type: boolean, default: true}
      versions:
        type: array
        minItems: 1
        x-kubernetes-list-type: map
        x-kubernetes-list-map-keys: [name]
        items:
          type: object
          required: [name]
          properties:
            name: *name
            serviceUrl: {type: string}
            content:
              description: The API's definition, or a link to it.
              type: string
            contentFormat: {type: string, default: openapi}
            subscriptionRequired: {type: boolean, default: true}
            protocols: {type: array, items: {type: string, enum: [http, https, ws, wss]}, default: [https]}
            products:
              description: The names of APIManagementProducts.
              type: array
              default: []
              x-kubernetes-list-type: set
              items: {type: string}
            policy:
              description: Policy XML, in which each ${key} stands for one of policyValues.
              type: string
            policyValues:
              type: object
              default: {}
              additionalProperties:
                type: object
                properties:
                  value: {type: string}
                  backend:
                    description: One of backends. The value is its name in Azure.
                    type: string
                x-kubernetes-validations:
                  - {rule: has(self.value) != has(self.backend), message: give either value or backend}
            diagnostics:
              type: object
              required: [loggerRef]
              properties:
                loggerRef: *ref
                azureMonitorLoggerRef: *ref
                samplingPercentage: {type: number, minimum: 0, maximum: 100, default: 50}
                verbosity: {type: string, enum: [error, information, verbose], default: error}
                headers: {type: array, items: {type: string}, default: [Content-Type, X-Forwarded-For]}
    x-kubernetes-validations:
      - rule: >-
          self.versions.all(v, v.policyValues.all(key,
          !has(v.policyValues[key].backend) || self.backends.exists(b, b.name == v.policyValues[key].backend)))
        message: a policy value names a backend that is not among backends
  # The service is shared, so each name in Azure starts with the namespace.
  members:
    - name: versionSet
      object:
        apiVersion: azure.pontoon.dev/v1alpha1
        kind: APIManagementVersionSet
        metadata:
          name: ${set.name}
          annotations:
            # Azure takes a header's name only under the scheme Header.
            pontoon.dev/removed-fields: reset
        spec:
          resourceID: ${set.namespace}-${set.name}
          serviceRef: ${params.serviceRef}
          displayName: ${params.displayName}
          description: ${params.?description}
          versioningScheme: ${params.versioningScheme}
          versionHeaderName: "${params.versioningScheme == 'Header' ? params.versionParameter : null}"
          versionQueryName: "${params.versioningScheme == 'Query' ? params.versionParameter : null}"

    - name: backend
      forEach: ${params.backends}
      object:
        apiVersion: azure.pontoon.dev/v1alpha1
        kind: APIManagementBackend
        metadata:
          name: ${set.name}-${item.name}
        spec:
          resourceID: ${set.namespace}-${set.name}-${item.name}
          serviceRef: ${params.serviceRef}
          url: ${item.url}
          description: ${item.?description}
          tls:
            validateCertificateChain: ${item.validateCertificate}
            validateCertificateName: ${item.validateCertificate}

    - name: api
      forEach: ${params.versions}
      after: [versionSet]
      object:
        apiVersion: azure.pontoon.dev/v1alpha1
        kind: APIManagementAPI
        metadata:
          name: ${set.name}-${item.name}
        spec:
          resourceID: ${set.namespace}-${set.name}-${item.name}
          serviceRef: ${params.serviceRef}
          versionSetRef:
            name: ${set.name}
          version: ${item.name}
          displayName: ${params.displayName}
          description: ${params.?description}
          path: ${params.path}
          apiType: ${params.apiType}
          contact: ${params.?contact}
          protocols: ${item.protocols}
          serviceUrl: ${item.?serviceUrl}
          subscriptionRequired: ${item.subscriptionRequired}
          import: "${item.?content.optMap(text, {'contentFormat': item.contentFormat, 'contentValue': text})}"

    - name: policy
      forEach: ${params.versions}
      when: ${has(item.policy)}
      after: [api, backend]
      object:
        apiVersion: azure.pontoon.dev/v1alpha1
        kind: APIManagementAPIPolicy
        metadata:
          name: ${set.name}-${item.name}
        spec:
          apiRef:
            name: ${set.name}-${item.name}
          xmlContent: >-
            ${item.policy.fill(item.policyValues.transformMap(key, v,
            has(v.backend) ? [set.namespace, set.name, v.backend].join('-') : v.value.escapeXML()))}

    - name: insights
      forEach: ${params.versions}
      when: ${has(item.diagnostics)}
      after: [api]
      object:
        apiVersion: azure.pontoon.dev/v1alpha1
        kind: APIManagementAPIDiagnostic
        metadata:
          name: ${set.name}-${item.name}-insights
        spec:
          identifier: applicationinsights
          loggerRef: ${item.diagnostics.loggerRef}
          httpCorrelationProtocol: W3C
          <<: &diagnostic
            apiRef:
              name: ${set.name}-${item.name}
            samplingPercentage: ${item.diagnostics.samplingPercentage}
            verbosity: ${item.diagnostics.verbosity}
            alwaysLogErrors: true
            logClientIp: true
            frontendRequest:
              headersToLog: ${item.diagnostics.headers}

    - name: monitor
      forEach: ${params.versions}
      when: ${item.?diagnostics.azureMonitorLoggerRef.hasValue()}
      after: [api]
      object:
        apiVersion: azure.pontoon.dev/v1alpha1
        kind: APIManagementAPIDiagnostic
        metadata:
          name: ${set.name}-${item.name}-monitor
        spec:
          identifier: azuremonitor
          loggerRef: ${item.diagnostics.azureMonitorLoggerRef}
          <<: *diagnostic

    # A version joins its products only once its policy is in force.
    - name: product
      forEach: "${params.versions.map(v, v.products.map(p, {'version': v.name, 'product': p})).flatten()}"
      after: [api, policy]
      object:
        apiVersion: azure.pontoon.dev/v1alpha1
        kind: APIManagementProductAPI
        metadata:
          name: ${set.name}-${item.version}.${item.product}
        spec:
          apiRef:
            name: ${set.name}-${item.version}
          productRef:
            name: ${item.product}
            namespace: ${params.serviceRef.?namespace}
