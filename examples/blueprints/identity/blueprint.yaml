apiVersion: pontoon.dev/v1alpha1
kind: Blueprint
metadata:
  name: identity
spec:
  description: OpenID Connect login for a cluster, through Pinniped.
  parameters:
    required: [providerConfig, chart, issuer, audience]
    properties:
      providerConfig:
        description: The helm ProviderConfig that reaches the cluster.
        type: string
      kubeconfigSecret:
        description: A Secret with the same cluster's kubeconfig. Without one, it is this cluster.
        type: string
      namespace: {type: string, default: pinniped, pattern: "^[a-z0-9-]+$"}
      chart:
        description: A chart with the values concierge.enabled and supervisor.enabled.
        type: object
        required: [repository, version]
        properties:
          repository: {type: string}
          name: {type: string, default: pinniped}
          version: {type: string}
      issuer:
        description: The issuer whose tokens the cluster accepts.
        type: string
        pattern: ^https://
      audience:
        description: A value that no other cluster uses.
        type: string
        minLength: 1
      upstream:
        description: Runs the issuer itself in this cluster too, in front of your identity provider.
        type: object
        required: [issuer, clientSecret]
        properties:
          issuer: {type: string, pattern: "^https://"}
          clientSecret:
            description: A Secret of type secrets.pinniped.dev/oidc-client, in the namespace above.
            type: string
          tlsSecret:
            description: The issuer's certificate, in the namespace above.
            type: string
          scopes: {type: array, items: {type: string}, default: [offline_access, email, profile]}
          usernameClaim: {type: string, default: email}
          groupsClaim: {type: string}
  members:
    - name: pinniped
      object:
        apiVersion: helm.pontoon.dev/v1alpha1
        kind: HelmRelease
        metadata:
          name: ${set.name}-pinniped
          annotations:
            pontoon.dev/provider-config: ${params.providerConfig}
        spec:
          resourceID: pinniped
          namespace: ${params.namespace}
          createNamespace: true
          repository: ${params.chart.repository}
          chart: ${params.chart.name}
          version: ${params.chart.version}
          values:
            concierge: {enabled: true}
            supervisor:
              enabled: ${has(params.upstream)}

    # Releases are objects of this cluster. What goes in the other needs a set of its own.
    - name: issuer
      when: ${has(params.upstream)}
      after: [pinniped]
      object:
        apiVersion: pontoon.dev/v1alpha1
        kind: DesiredSet
        metadata:
          name: ${set.name}-issuer
        spec:
          <<: &target
            serviceAccountName: ${set.serviceAccountName}
            kubeconfigSecretRef: "${params.?kubeconfigSecret.optMap(name, {'name': name})}"
            defaultNamespace: ${params.namespace}
          resources:
            - apiVersion: idp.supervisor.pinniped.dev/v1alpha1
              kind: OIDCIdentityProvider
              metadata: {name: upstream}
              spec:
                issuer: ${params.upstream.issuer}
                client:
                  secretName: ${params.upstream.clientSecret}
                authorizationConfig:
                  additionalScopes: ${params.upstream.scopes}
                claims:
                  username: ${params.upstream.usernameClaim}
                  groups: ${params.upstream.?groupsClaim}
            - apiVersion: config.supervisor.pinniped.dev/v1alpha1
              kind: FederationDomain
              metadata: {name: login}
              spec:
                issuer: ${params.issuer}
                tls: "${params.upstream.?tlsSecret.optMap(name, {'secretName': name})}"

    - name: authenticator
      after: [pinniped, issuer]
      object:
        apiVersion: pontoon.dev/v1alpha1
        kind: DesiredSet
        metadata:
          name: ${set.name}-authenticator
        spec:
          <<: *target
          resources:
            - apiVersion: authentication.concierge.pinniped.dev/v1alpha1
              kind: JWTAuthenticator
              metadata: {name: login}
              spec:
                issuer: ${params.issuer}
                audience: ${params.audience}
