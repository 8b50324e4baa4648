apiVersion: pontoon.dev/v1alpha1
kind: Blueprint
metadata:
  name: observer
spec:
  description: Metrics in Prometheus and logs in Elasticsearch, for a cluster.
  parameters:
    required: [providerConfig, charts, elasticsearch]
    properties:
      providerConfig:
        description: The helm ProviderConfig that reaches the cluster.
        type: string
      kubeconfigSecret:
        description: A Secret with the same cluster's kubeconfig. Without one, it is this cluster.
        type: string
      namespace: {type: string, default: monitoring, pattern: "^[a-z0-9-]+$"}
      infraNodes:
        description: Runs on the nodes with the label and the taint dedicated=infra.
        type: boolean
        default: false
      charts:
        description: Where to get kube-prometheus-stack, eck-operator and fluent-bit.
        type: object
        required: [prometheus, eck, fluentBit]
        properties:
          prometheus: &chart
            type: object
            required: [repository, version]
            properties:
              repository: {type: string}
              version: {type: string}
          eck: *chart
          fluentBit: *chart
      elasticsearch:
        type: object
        required: [version]
        properties:
          version: {type: string}
          nodes:
            description: With fewer than two, replicas have no place and health never turns green.
            type: integer
            minimum: 2
            default: 3
  members:
    - name: prometheus
      object:
        apiVersion: helm.pontoon.dev/v1alpha1
        kind: HelmRelease
        metadata:
          name: ${set.name}-prometheus
          annotations: &cluster
            pontoon.dev/provider-config: ${params.providerConfig}
        spec:
          resourceID: prometheus
          namespace: ${params.namespace}
          createNamespace: true
          repository: ${params.charts.prometheus.repository}
          chart: kube-prometheus-stack
          version: ${params.charts.prometheus.version}
          values:
            grafana: {enabled: false}
            prometheusOperator: &placement
              nodeSelector: "${params.infraNodes ? {'dedicated': 'infra'} : {}}"
              tolerations: "${params.infraNodes ? [{'key': 'dedicated', 'value': 'infra', 'effect': 'NoSchedule'}] : []}"
            alertmanager:
              alertmanagerSpec: *placement
            prometheus:
              prometheusSpec:
                <<: *placement
                serviceMonitorSelectorNilUsesHelmValues: false

    - name: eck
      after: [prometheus]
      object:
        apiVersion: helm.pontoon.dev/v1alpha1
        kind: HelmRelease
        metadata:
          name: ${set.name}-eck
          annotations: *cluster
        spec:
          resourceID: eck
          namespace: ${params.namespace}
          repository: ${params.charts.eck.repository}
          chart: eck-operator
          version: ${params.charts.eck.version}
          values: *placement

    # Releases are objects of this cluster. What goes in the other needs a set of its own.
    - name: elasticsearch
      after: [eck]
      object:
        apiVersion: pontoon.dev/v1alpha1
        kind: DesiredSet
        metadata:
          name: ${set.name}-elasticsearch
        spec:
          serviceAccountName: ${set.serviceAccountName}
          kubeconfigSecretRef: "${params.?kubeconfigSecret.optMap(name, {'name': name})}"
          defaultNamespace: ${params.namespace}
          resources:
            - apiVersion: elasticsearch.k8s.elastic.co/v1
              kind: Elasticsearch
              metadata:
                name: logs
                annotations:
                  pontoon.dev/ready-when: status.health=green
              spec:
                version: ${params.elasticsearch.version}
                nodeSets:
                  - name: default
                    count: ${params.elasticsearch.nodes}
                    config: {node.store.allow_mmap: false}
                    podTemplate:
                      spec: *placement

    - name: fluentBit
      after: [elasticsearch]
      object:
        apiVersion: helm.pontoon.dev/v1alpha1
        kind: HelmRelease
        metadata:
          name: ${set.name}-fluent-bit
          annotations: *cluster
        spec:
          resourceID: fluent-bit
          namespace: ${params.namespace}
          repository: ${params.charts.fluentBit.repository}
          chart: fluent-bit
          version: ${params.charts.fluentBit.version}
          values:
            tolerations: [{operator: Exists}]
            serviceMonitor: {enabled: true}
            env:
              - name: ELASTIC_PASSWORD
                valueFrom:
                  secretKeyRef: {name: logs-es-elastic-user, key: elastic}
            extraVolumes:
              - name: ca
                secret: {secretName: logs-es-http-certs-public}
            extraVolumeMounts:
              - {name: ca, mountPath: /elasticsearch, readOnly: true}
            config:
              outputs: |
                [OUTPUT]
                    Name es
                    Match *
                    Host logs-es-http.${params.namespace}.svc
                    HTTP_User elastic
                    HTTP_Passwd $${ELASTIC_PASSWORD}
                    tls On
                    tls.ca_file /elasticsearch/ca.crt
                    Logstash_Format On
                    Replace_Dots On
                    Suppress_Type_Name On
