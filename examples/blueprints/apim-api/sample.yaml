# The service, its logger and the product are those of docs/azure.md.
apiVersion: v1
kind: ServiceAccount
metadata: {name: apis}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata: {name: apis}
rules:
  - apiGroups: [azure.pontoon.dev]
    resources: [apimanagementversionsets, apimanagementapis, apimanagementbackends, apimanagementapipolicies,
      apimanagementapidiagnostics, apimanagementproductapis]
    verbs: [get, list, create, patch, delete]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata: {name: apis}
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: Role, name: apis}
subjects: [{kind: ServiceAccount, name: apis}]
---
apiVersion: pontoon.dev/v1alpha1
kind: DesiredSet
metadata:
  name: carts
spec:
  serviceAccountName: apis
  blueprint: apim-api
  parameters:
    serviceRef: {name: shop-gateway}
    displayName: Carts
    path: carts
    contact: {name: Checkout team, email: checkout@example.com}
    backends:
      - {name: main, url: "https://carts.example.com"}
    versions:
      - name: v1
        serviceUrl: https://old-carts.example.com
        products: [partners]
        diagnostics:
          loggerRef: {name: insights}
      - name: v2
        content: |
          openapi: 3.0.1
          info: {title: Carts, version: v2}
          paths:
            /:
              get: {operationId: list, responses: {"200": {description: The carts.}}}
        policy: |
          <policies>
            <inbound>
              <base />
              <set-backend-service backend-id="${backend}" />
              <set-header name="X-Team"><value>${team}</value></set-header>
            </inbound>
          </policies>
        policyValues:
          backend: {backend: main}
          team: {value: Carts & checkout}
        products: [partners]
        diagnostics:
          loggerRef: {name: insights}
          samplingPercentage: 10
