apiVersion: pontoon.dev/v1alpha1
kind: ServiceMapping
metadata:
  name: compute-balancing
spec:
  service: compute
  provider: {name: google}
  resources:
    - kind: ComputeBackendBucket
      type: google_compute_backend_bucket
      id: projects/{{project}}/global/backendBuckets/{{name}}
      list:
        url: https://compute.googleapis.com/compute/v1/projects/{{project}}/global/backendBuckets
        sweep: true
      fields:
        bucket_name: {name: bucketRef, ref: {kind: StorageBucket}}
        params: {unreadable: true}
      iam: {url: "https://compute.googleapis.com/compute/v1/{projects/*/global/backendBuckets/*}", style: compute}
      laterSteps:
        - {does: attach the edge security policy, redone: true}
        - {of: update, does: change each setting in a call of its own, redone: true}

    - kind: ComputeBackendService
      fields:
        backend.capacity_scaler: {type: number}
        backend.group:
          oneOf:
            instanceGroupRef: {ref: {kind: ComputeInstanceGroup, attribute: self_link}}
            networkEndpointGroupRef: {ref: {kind: ComputeNetworkEndpointGroup, attribute: self_link}}
        backend.max_rate_per_endpoint: {type: number}
        backend.max_rate_per_instance: {type: number}
        backend.max_utilization: {type: number}
        edge_security_policy: {ref: {kind: ComputeSecurityPolicy, attribute: self_link}}
        failover_policy.failover_ratio: {type: number}
        health_checks:
          oneOf:
            healthCheckRef: {ref: {kind: ComputeHealthCheck, attribute: self_link}}
            httpHealthCheckRef: {ref: {kind: ComputeHTTPHealthCheck, attribute: self_link}}
        # Declaring iap is what turns it on.
        iap.enabled: {value: true}
        iap.oauth2_client_secret_sha256: {secret: true, type: string}
        log_config.sample_rate: {type: number}
        network: &network {ref: {kind: ComputeNetwork, attribute: self_link}}
        params: {unreadable: true}
        security_settings.client_tls_policy:
          name: clientTLSPolicyRef
          ref: {kind: NetworkSecurityClientTLSPolicy, attribute: externalRef, format: "//networksecurity.googleapis.com/{{value}}"}
        backend: {key: group}
        iap.oauth2_client_id: {aliases: {oauth2ClientIdRef: {ref: {kind: IAPIdentityAwareProxyClient}}}}
        iap.oauth2_client_secret: {unreadable: true, sendOnAdoption: true}
        security_policy: {aliases: {securityPolicyRef: {ref: {kind: ComputeSecurityPolicy, attribute: self_link}}}}
        security_settings.aws_v4_authentication.access_key: {unreadable: true, secret: true}
      variants:
        - when: {location: global}
          type: google_compute_backend_service
          id: projects/{{project}}/global/backendServices/{{name}}
          list:
            url: https://compute.googleapis.com/compute/v1/projects/{{project}}/global/backendServices
            sweep: true
        - when: {location: regional}
          type: google_compute_region_backend_service
          id: projects/{{project}}/regions/{{region}}/backendServices/{{name}}
          list:
            url: https://compute.googleapis.com/compute/v1/projects/{{project}}/regions/{{region}}/backendServices
            scan: {region: [aggregated]}
            sweep: true
      unsupported:
        circuitBreakers.connectTimeout: {nanos: integer, seconds: integer}
        subsetting: {policy: string}
      laterSteps:
        - {does: attach the security policies, redone: true}
        - {of: update, does: change each setting in a call of its own, redone: true}

    - kind: ComputeForwardingRule
      fields:
        backend_service: &backendService {ref: {kind: ComputeBackendService, attribute: self_link}}
        ip_address:
          oneOf:
            addressRef: {ref: {kind: ComputeAddress, attribute: address}}
            ip: {}
        network: *network
        service_directory_registrations: {type: list}
        subnetwork: &subnetwork {ref: {kind: ComputeSubnetwork, attribute: self_link}}
        target:
          required: false
          oneOf:
            googleAPIsBundle: {}
            serviceAttachmentRef: {ref: {kind: ComputeServiceAttachment, attribute: self_link}}
            targetGRPCProxyRef: {ref: {kind: ComputeTargetGRPCProxy, attribute: self_link}}
            targetHTTPProxyRef: {ref: {kind: ComputeTargetHTTPProxy, attribute: self_link}}
            targetHTTPSProxyRef: {ref: {kind: ComputeTargetHTTPSProxy, attribute: self_link}}
            targetSSLProxyRef: {ref: {kind: ComputeTargetSSLProxy, attribute: self_link}}
            targetTCPProxyRef: {ref: {kind: ComputeTargetTCPProxy, attribute: self_link}}
            targetVPNGatewayRef: {ref: {kind: ComputeTargetVPNGateway, attribute: self_link}}
        no_automate_dns_zone: {unreadable: true}
        recreate_closed_psc: {local: true}
      status:
        target: {from: target}
      variants:
        - when: {location: regional}
          type: google_compute_forwarding_rule
          id: projects/{{project}}/regions/{{region}}/forwardingRules/{{name}}
          list:
            url: https://compute.googleapis.com/compute/v1/projects/{{project}}/regions/{{region}}/forwardingRules
            scan: {region: [aggregated]}
            sweep: true
        - when: {location: global}
          type: google_compute_global_forwarding_rule
          id: projects/{{project}}/global/forwardingRules/{{name}}
          list:
            url: https://compute.googleapis.com/compute/v1/projects/{{project}}/global/forwardingRules
            sweep: true
          # A global rule can be reached from every region.
          ignored: {allowGlobalAccess: boolean}
      unsupported:
        target.memorystoreInstanceServiceAttachment: {connectionType: string, memorystoreInstanceRef: ref}
        target.redisClusterServiceAttachment: {connectionType: string, redisClusterRef: ref}
      health: {state: "self.?psc_connection_status", pending: [PENDING], failed: [REJECTED, CLOSED, NEEDS_ATTENTION]}
      laterSteps:
        - {does: set the labels, redone: true}
        - {of: update, does: change each setting in a call of its own, redone: true}

    - kind: ComputeHTTPHealthCheck
      type: google_compute_http_health_check
      id: projects/{{project}}/global/httpHealthChecks/{{name}}
      list:
        url: https://compute.googleapis.com/compute/v1/projects/{{project}}/global/httpHealthChecks
        sweep: true

    - kind: ComputeHTTPSHealthCheck
      type: google_compute_https_health_check
      id: projects/{{project}}/global/httpsHealthChecks/{{name}}
      list:
        url: https://compute.googleapis.com/compute/v1/projects/{{project}}/global/httpsHealthChecks
        sweep: true

    - kind: ComputeHealthCheck
      variants:
        - when: {location: global}
          type: google_compute_health_check
          id: projects/{{project}}/global/healthChecks/{{name}}
          list:
            url: https://compute.googleapis.com/compute/v1/projects/{{project}}/global/healthChecks
            sweep: true
        - when: {location: regional}
          type: google_compute_region_health_check
          id: projects/{{project}}/regions/{{region}}/healthChecks/{{name}}
          list:
            url: https://compute.googleapis.com/compute/v1/projects/{{project}}/regions/{{region}}/healthChecks
            scan: {region: [aggregated]}
            sweep: true

    - kind: ComputeManagedSSLCertificate
      alsoServed: [v1alpha1]
      type: google_compute_managed_ssl_certificate
      id: projects/{{project}}/global/sslCertificates/{{name}}
      list:
        url: https://compute.googleapis.com/compute/v1/projects/{{project}}/global/sslCertificates?filter=type%3DMANAGED
        sweep: true
      containers: {project: {ref: true}}
      observedState: true
      fields:
        certificate_id: {name: certificateID}
      # It is PROVISIONING until a load balancer uses it, so that must hold back nothing.
      health:
        url: "https://compute.googleapis.com/compute/v1/{{+externalRef}}"
        state: "self.?managed.status"
        failed: [PROVISIONING_FAILED_PERMANENTLY, RENEWAL_FAILED]

    - kind: ComputeNetworkEndpointGroup
      type: google_compute_network_endpoint_group
      id: projects/{{project}}/zones/{{zone}}/networkEndpointGroups/{{name}}
      list:
        url: https://compute.googleapis.com/compute/v1/projects/{{project}}/zones/{{zone}}/networkEndpointGroups
        scan: {zone: [aggregated]}
        sweep: true
      fields:
        network: *network
        subnetwork: *subnetwork
        zone: {name: location, required: true}

    - kind: ComputeRegionNetworkEndpointGroup
      type: google_compute_region_network_endpoint_group
      id: projects/{{project}}/regions/{{region}}/networkEndpointGroups/{{name}}
      list:
        url: https://compute.googleapis.com/compute/v1/projects/{{project}}/regions/{{region}}/networkEndpointGroups
        scan: {region: [aggregated]}
        sweep: true
      fields:
        cloud_function.function: {ref: {kind: CloudFunctionsFunction}}
        cloud_run.service: {ref: {kind: RunService}}
        psc_data.producer_port: {unreadable: true}
        network: *network
        subnetwork: *subnetwork

    - kind: ComputeSSLCertificate
      variants:
        - when: {location: regional}
          type: google_compute_region_ssl_certificate
          id: projects/{{project}}/regions/{{region}}/sslCertificates/{{name}}
          list:
            url: https://compute.googleapis.com/compute/v1/projects/{{project}}/regions/{{region}}/sslCertificates
            scan: {region: [aggregated]}
            sweep: true
        - when: {location: global}
          type: google_compute_ssl_certificate
          id: projects/{{project}}/global/sslCertificates/{{name}}
          list:
            url: https://compute.googleapis.com/compute/v1/projects/{{project}}/global/sslCertificates?filter=type!%3DMANAGED
            sweep: true
      intervalSeconds: 0
      fields:
        name_prefix: {omit: true}
        private_key: {unreadable: true}

    - kind: ComputeSSLPolicy
      type: google_compute_ssl_policy
      id: projects/{{project}}/global/sslPolicies/{{name}}
      list:
        url: https://compute.googleapis.com/compute/v1/projects/{{project}}/global/sslPolicies
        sweep: true

    - kind: ComputeSecurityPolicy
      fields:
        recaptcha_options_config.redirect_site_key: {ref: {kind: RecaptchaEnterpriseKey}}
        rule.header_action.request_headers_to_adds: {required: false}
        rule.header_action.request_headers_to_adds.header_name: {required: false}
        rule.match.expr.expression: {required: false}
        rule.preconfigured_waf_config.exclusion.request_cookie.operator: {required: false}
        rule.preconfigured_waf_config.exclusion.request_header.operator: {required: false}
        rule.preconfigured_waf_config.exclusion.request_query_param.operator: {required: false}
        rule.preconfigured_waf_config.exclusion.request_uri.operator: {required: false}
        rule.preconfigured_waf_config.exclusion.target_rule_set: {required: false}
      unsupported:
        adaptiveProtectionConfig.autoDeployConfig:
          {confidenceThreshold: number, expirationSec: integer, impactedBaselineThreshold: number, loadThreshold: number}
      variants:
        - when: {set: region}
          type: google_compute_region_security_policy
          id: projects/{{project}}/regions/{{region}}/securityPolicies/{{name}}
          list:
            url: https://compute.googleapis.com/compute/v1/projects/{{project}}/regions/{{region}}/securityPolicies
            scan: {region: [aggregated]}
            sweep: true
          fields:
            rules: {name: rule}
        - type: google_compute_security_policy
          id: projects/{{project}}/global/securityPolicies/{{name}}
          list:
            url: https://compute.googleapis.com/compute/v1/projects/{{project}}/global/securityPolicies
            sweep: true
      laterSteps:
        - {does: set the labels, redone: true}
        - {of: update, does: change each setting in a call of its own, redone: true}

    - kind: ComputeTargetGRPCProxy
      type: google_compute_target_grpc_proxy
      id: projects/{{project}}/global/targetGrpcProxies/{{name}}
      list:
        url: https://compute.googleapis.com/compute/v1/projects/{{project}}/global/targetGrpcProxies
        sweep: true
      fields:
        url_map: &urlMap {ref: {kind: ComputeURLMap, attribute: self_link}}

    - kind: ComputeTargetHTTPProxy
      fields:
        url_map: *urlMap
      variants:
        - when: {location: regional}
          type: google_compute_region_target_http_proxy
          id: projects/{{project}}/regions/{{region}}/targetHttpProxies/{{name}}
          list:
            url: https://compute.googleapis.com/compute/v1/projects/{{project}}/regions/{{region}}/targetHttpProxies
            scan: {region: [aggregated]}
            sweep: true
        - when: {location: global}
          type: google_compute_target_http_proxy
          id: projects/{{project}}/global/targetHttpProxies/{{name}}
          list:
            url: https://compute.googleapis.com/compute/v1/projects/{{project}}/global/targetHttpProxies
            sweep: true

    - kind: ComputeTargetHTTPSProxy
      fields:
        certificate_manager_certificates: {ref: {kind: CertificateManagerCertificate, attribute: externalRef}}
        certificate_map:
          ref: {kind: CertificateManagerCertificateMap, attribute: externalRef, format: "//certificatemanager.googleapis.com/{{value}}"}
        server_tls_policy: {ref: {kind: NetworkSecurityServerTLSPolicy, attribute: externalRef}}
        ssl_certificates: {ref: {kind: ComputeSSLCertificate, attribute: self_link}}
        ssl_policy: {ref: {kind: ComputeSSLPolicy, attribute: self_link}}
        url_map: *urlMap
      status:
        observedState.fingerprint: {from: fingerprint}
      variants:
        - when: {location: regional}
          type: google_compute_region_target_https_proxy
          id: projects/{{project}}/regions/{{region}}/targetHttpsProxies/{{name}}
          list:
            url: https://compute.googleapis.com/compute/v1/projects/{{project}}/regions/{{region}}/targetHttpsProxies
            scan: {region: [aggregated]}
            sweep: true
        - when: {location: global}
          type: google_compute_target_https_proxy
          id: projects/{{project}}/global/targetHttpsProxies/{{name}}
          list:
            url: https://compute.googleapis.com/compute/v1/projects/{{project}}/global/targetHttpsProxies
            sweep: true
      laterSteps:
        - {of: update, does: change each setting in a call of its own, redone: true}

    - kind: ComputeTargetInstance
      type: google_compute_target_instance
      id: projects/{{project}}/zones/{{zone}}/targetInstances/{{name}}
      list:
        url: https://compute.googleapis.com/compute/v1/projects/{{project}}/zones/{{zone}}/targetInstances
        scan: {zone: [aggregated]}
        sweep: true
      fields:
        instance: {ref: {kind: ComputeInstance, attribute: self_link}}
        zone: {required: true}
      unsupported:
        networkRef: ref
        securityPolicyRef: ref

    - kind: ComputeTargetPool
      type: google_compute_target_pool
      id: projects/{{project}}/regions/{{region}}/targetPools/{{name}}
      list:
        url: https://compute.googleapis.com/compute/v1/projects/{{project}}/regions/{{region}}/targetPools
        scan: {region: [aggregated]}
        sweep: true
      fields:
        backup_pool: {name: backupTargetPoolRef, ref: {kind: ComputeTargetPool, attribute: self_link}}
        failover_ratio: {type: number}
        health_checks:
          oneOf:
            httpHealthCheckRef: {ref: {kind: ComputeHTTPHealthCheck, attribute: self_link}}
        instances: {ref: {kind: ComputeInstance, attribute: self_link}}
        region: {required: true}
      unsupported:
        securityPolicyRef: ref
      laterSteps:
        - {of: update, does: change each setting in a call of its own, redone: true}

    - kind: ComputeTargetSSLProxy
      type: google_compute_target_ssl_proxy
      id: projects/{{project}}/global/targetSslProxies/{{name}}
      list:
        url: https://compute.googleapis.com/compute/v1/projects/{{project}}/global/targetSslProxies
        sweep: true
      fields:
        backend_service: *backendService
        certificate_map:
          ref: {kind: CertificateManagerCertificateMap, attribute: externalRef, format: "//certificatemanager.googleapis.com/{{value}}"}
        ssl_certificates: {ref: {kind: ComputeSSLCertificate, attribute: self_link}}
        ssl_policy: {ref: {kind: ComputeSSLPolicy, attribute: self_link}}
      laterSteps:
        - {of: update, does: change each setting in a call of its own, redone: true}

    - kind: ComputeTargetTCPProxy
      fields:
        backend_service: *backendService
      variants:
        - when: {location: regional}
          type: google_compute_region_target_tcp_proxy
          id: projects/{{project}}/regions/{{region}}/targetTcpProxies/{{name}}
          list:
            url: https://compute.googleapis.com/compute/v1/projects/{{project}}/regions/{{region}}/targetTcpProxies
            scan: {region: [aggregated]}
            sweep: true
        - type: google_compute_target_tcp_proxy
          id: projects/{{project}}/global/targetTcpProxies/{{name}}
          list:
            url: https://compute.googleapis.com/compute/v1/projects/{{project}}/global/targetTcpProxies
            sweep: true
      laterSteps:
        - {of: update, does: change each setting in a call of its own, redone: true}

    - kind: ComputeURLMap
      fields:
        default_custom_error_response_policy.error_service: {ref: {kind: ComputeBackendBucket, attribute: self_link}}
        default_route_action.fault_injection_policy.abort.percentage: {type: number}
        default_route_action.fault_injection_policy.delay.percentage: {type: number}
        default_route_action.request_mirror_policy.backend_service: {ref: {kind: ComputeBackendService, attribute: self_link}, required: false}
        default_route_action.weighted_backend_services.backend_service: *backendService
        default_service: &backend
          oneOf:
            backendBucketRef: {ref: {kind: ComputeBackendBucket, attribute: self_link}}
            backendServiceRef: {ref: {kind: ComputeBackendService, attribute: self_link}}
        path_matcher.default_custom_error_response_policy.error_service: {ref: {kind: ComputeBackendBucket, attribute: self_link}}
        path_matcher.default_route_action.fault_injection_policy.abort.percentage: {type: number}
        path_matcher.default_route_action.fault_injection_policy.delay.percentage: {type: number}
        path_matcher.default_route_action.request_mirror_policy.backend_service: *backendService
        path_matcher.default_route_action.weighted_backend_services.backend_service: *backendService
        path_matcher.default_service: *backend
        path_matcher.path_rule.route_action.fault_injection_policy.abort.percentage: {type: number}
        path_matcher.path_rule.route_action.fault_injection_policy.delay.percentage: {type: number}
        path_matcher.path_rule.route_action.request_mirror_policy.backend_service: *backendService
        path_matcher.path_rule.route_action.weighted_backend_services.backend_service: *backendService
        path_matcher.path_rule.service: *backend
        path_matcher.route_rules.route_action.fault_injection_policy.abort.percentage: {type: number}
        path_matcher.route_rules.route_action.fault_injection_policy.delay.percentage: {type: number}
        path_matcher.route_rules.route_action.request_mirror_policy.backend_service: *backendService
        path_matcher.route_rules.route_action.weighted_backend_services.backend_service: *backendService
        test.expected_output_url: {name: expectedOutputURL}
        test.service: *backend
      variants:
        - when: {location: regional}
          type: google_compute_region_url_map
          id: projects/{{project}}/regions/{{region}}/urlMaps/{{name}}
          list:
            url: https://compute.googleapis.com/compute/v1/projects/{{project}}/regions/{{region}}/urlMaps
            scan: {region: [aggregated]}
            sweep: true
        - when: {location: global}
          type: google_compute_url_map
          id: projects/{{project}}/global/urlMaps/{{name}}
          list:
            url: https://compute.googleapis.com/compute/v1/projects/{{project}}/global/urlMaps
            sweep: true
