# At least one sample of each kind in the catalogue. main_test.go describes the keys.

- {kind: EC2VPC, name: net, creates: CreateVpc, spec: {cidrBlock: 10.0.0.0/16}, edit: {enableDnsHostnames: true}}
- {kind: EC2VPC, name: peer, creates: CreateVpc, spec: {cidrBlock: 10.1.0.0/16}}
- kind: EC2Subnet
  name: east-a
  creates: CreateSubnet
  spec: {vpcRef: &net {name: net}, cidrBlock: 10.0.1.0/24, availabilityZone: us-east-1a}
  edit: {mapPublicIpOnLaunch: true}
- {kind: EC2Subnet, name: east-b, creates: CreateSubnet, spec: {vpcRef: *net, cidrBlock: 10.0.2.0/24, availabilityZone: us-east-1b}}
- {kind: EC2InternetGateway, name: internet, creates: CreateInternetGateway, spec: {vpcRef: *net}}
- {kind: EC2EgressOnlyInternetGateway, name: egress, creates: CreateEgressOnlyInternetGateway, spec: {vpcRef: *net},
   fails: {kill: "moto: its tagging API leaves these out"}}
- {kind: EC2ElasticIP, name: address, creates: AllocateAddress, spec: {domain: vpc}}
- {kind: EC2NATGateway, name: nat, creates: CreateNatGateway, spec: {subnetRef: &a {name: east-a}, elasticIpRef: {name: address}},
   fails: {adopt: "moto: it gives no availability mode, without which the provider does not read the subnet"}}
- {kind: EC2RouteTable, name: routes, creates: CreateRouteTable, spec: {vpcRef: *net}}
- {kind: EC2Route, name: way-out, spec: {routeTableRef: {name: routes}, destinationCidrBlock: 0.0.0.0/0, gatewayRef: {name: internet}}}
- {kind: EC2RouteTableAssociation, name: routes-a, spec: {routeTableRef: {name: routes}, subnetRef: *a}}
- {kind: EC2SecurityGroup, name: firewall, creates: CreateSecurityGroup, spec: {vpcRef: *net}}
- kind: EC2SecurityGroupIngressRule
  name: https-in
  creates: AuthorizeSecurityGroupIngress
  spec: {securityGroupRef: &firewall {name: firewall}, ipProtocol: tcp, fromPort: 443, toPort: 443, cidrIpv4: 10.0.0.0/8}
- kind: EC2SecurityGroupEgressRule
  name: https-out
  creates: AuthorizeSecurityGroupEgress
  spec: {securityGroupRef: *firewall, ipProtocol: tcp, fromPort: 443, toPort: 443, cidrIpv4: 10.0.0.0/8}
- kind: EC2NetworkACL
  name: acl
  creates: CreateNetworkAcl
  spec: {vpcRef: *net, ingress: [{ruleNo: 100, action: allow, protocol: "6", fromPort: 443, toPort: 443, cidrBlock: 10.0.0.0/8}]}
  gone: "InvalidRouteTableID.NotFound: .*acl-"
- {kind: EC2VPCEndpoint, name: to-s3, creates: CreateVpcEndpoint, spec: {vpcRef: *net, serviceName: com.amazonaws.us-east-1.s3}}
- {kind: EC2VPCPeeringConnection, name: peering, creates: CreateVpcPeeringConnection, spec: {vpcRef: *net, peerVpcRef: {name: peer}, autoAccept: true}}
- kind: EC2NetworkInterface
  name: card
  creates: CreateNetworkInterface
  spec: {subnetRef: *a, description: before}
  edit: {description: after}
- {kind: EC2Instance, name: machine, creates: RunInstances, spec: {ami: ami-12c6146b, instanceType: t3.micro, subnetRef: *a}}
- kind: EC2LaunchTemplate
  name: template
  creates: CreateLaunchTemplate
  spec: {imageId: ami-12c6146b, instanceType: t3.micro}
  edit: {instanceType: t3.small}
- {kind: EC2KeyPair, name: ssh, spec: {publicKey: ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAIFhmZmZmZmZmZmZmZmZmZmZmZmZmZmZmZmZmZmZmZmZm}}
- {kind: EC2Volume, name: disk, creates: CreateVolume, spec: {availabilityZone: us-east-1a, size: 10}}
- {kind: EC2Snapshot, name: backup, creates: CreateSnapshot, spec: {volumeRef: {name: disk}}}
- kind: EC2ManagedPrefixList
  name: offices
  creates: CreateManagedPrefixList
  spec: {addressFamily: IPv4, maxEntries: 5, entry: [{cidr: 192.0.2.0/24}]}
- {kind: EC2TransitGateway, name: hub, creates: CreateTransitGateway, spec: {description: before, defaultRouteTableAssociation: disable}, edit: {description: after}}
- kind: EC2TransitGatewayVPCAttachment
  name: hub-net
  after: [hub] # AWS refuses to delete a gateway that is attached, and moto does not.
  creates: CreateTransitGatewayVpcAttachment
  unlabelled: true
  spec: {transitGatewayRef: {name: hub}, vpcRef: *net, subnetRefs: [*a]}
  lookUp: {action: DescribeTransitGatewayVpcAttachments, id: tgw-attach-\w+}
  fails: {kill: "moto: it drops the tags of the creation"}
- {kind: EC2TransitGatewayRouteTable, name: hub-routes, creates: CreateTransitGatewayRouteTable, spec: {transitGatewayRef: {name: hub}}}
- {kind: EC2CustomerGateway, name: office, creates: CreateCustomerGateway, spec: {type: ipsec.1, bgpAsn: "65000", ipAddress: 192.0.2.1}}
- {kind: EC2VPNGateway, name: vpn, creates: CreateVpnGateway}
- kind: EC2FlowLog
  name: flows
  creates: CreateFlowLogs
  spec: {vpcRef: *net, trafficType: ALL, logDestinationType: s3, logDestinationRef: {kind: S3Bucket, name: archive}}
- {kind: EC2VolumeAttachment, name: disk-on-machine, spec: {instanceRef: {name: machine}, volumeRef: {name: disk}, deviceName: /dev/sdh}}
- {kind: EC2TransitGatewayRoute, name: hub-drops, spec: {routeTableRef: {name: hub-routes}, destinationCidrBlock: 192.0.2.0/24, blackhole: true}}
- {kind: EC2TransitGatewayRouteTableAssociation, name: hub-net-uses, spec: &attached {routeTableRef: {name: hub-routes}, attachmentRef: {name: hub-net}}}
- {kind: EC2TransitGatewayRouteTablePropagation, name: hub-net-offers, spec: *attached}
- {kind: EC2VPNConnection, name: tunnels, creates: CreateVpnConnection, spec: {type: ipsec.1, customerGatewayRef: {name: office}, vpnGatewayRef: {name: vpn}}}
- {kind: EC2EncryptionByDefault, name: encrypted, spec: {region: eu-north-1}, unset: {enabled: false}}

- kind: ELBLoadBalancer
  name: front
  creates: CreateLoadBalancer
  spec: {subnetRefs: &subnets [*a, {name: east-b}], securityGroupRefs: [*firewall]}
  edit: {idleTimeout: 90}
- {kind: ELBTargetGroup, name: backends, creates: CreateTargetGroup, spec: {vpcRef: *net, port: 8080, protocol: HTTP}, edit: {deregistrationDelay: "45"}}
- kind: ELBListener
  name: http
  creates: CreateListener
  spec: {loadBalancerRef: {name: front}, port: 80, protocol: HTTP, defaultAction: [{type: forward, targetGroupRef: {name: backends}}]}
  edit: {port: 8080}
- kind: ELBListenerRule
  name: api-paths
  creates: CreateRule
  spec:
    listenerRef: {name: http}
    priority: 10
    action: [{type: forward, targetGroupRef: {name: backends}}]
    condition: [{pathPattern: {values: [/api/*]}}]
  edit: {priority: 20}
- {kind: ELBTargetGroupAttachment, name: machine-serves, spec: {targetGroupRef: {name: backends}, instanceRef: {name: machine}, port: 8080}}

- kind: IAMRole
  name: worker
  spec:
    assumeRolePolicy:
      Version: "2012-10-17"
      Statement: [{Effect: Allow, Action: sts:AssumeRole, Principal: {Service: lambda.amazonaws.com}}]
  edit: {description: after}
- kind: IAMRolePolicy
  name: worker-reads
  spec:
    roleRef: &worker {name: worker}
    policy: {Version: "2012-10-17", Statement: [{Effect: Allow, Action: s3:GetObject, Resource: "${bucket}/*"}]}
    policyRefs: {bucket: {kind: S3Bucket, name: archive}}
  edit: {policy: {Statement: [{Effect: Allow, Action: s3:PutObject, Resource: "${bucket}/*"}]}}
- kind: IAMManagedPolicy
  name: listing
  spec: {policy: &mayList {Version: "2012-10-17", Statement: [{Effect: Allow, Action: s3:ListAllMyBuckets, Resource: "*"}]}}
  edit: &mayDescribe {policy: {Statement: [{Effect: Allow, Action: ec2:DescribeVpcs, Resource: "*"}]}}
- {kind: IAMRolePolicyAttachment, name: worker-listing, spec: {roleRef: *worker, policyRef: {name: listing}}}
- {kind: IAMUser, name: ada}
- {kind: IAMUserPolicy, name: ada-lists, spec: {userRef: {name: ada}, policy: *mayList}, edit: *mayDescribe}
- {kind: IAMUserPolicyAttachment, name: ada-listing, spec: {userRef: {name: ada}, policyRef: {name: listing}}}
- {kind: IAMGroup, name: staff, steady: true}
- {kind: IAMGroup, name: guests}
- {kind: IAMGroupPolicy, name: staff-lists, spec: {groupRef: {name: staff}, policy: *mayList}, edit: *mayDescribe}
- {kind: IAMGroupPolicyAttachment, name: staff-listing, spec: {groupRef: {name: staff}, policyRef: {name: listing}}}
- {kind: IAMGroupMembership, name: ada-staff, spec: {userRef: {name: ada}, groupRef: {name: staff}}}
- {kind: IAMInstanceProfile, name: profile, spec: {roleRef: *worker}}
- kind: IAMOpenIDConnectProvider
  name: issuer
  creates: CreateOpenIDConnectProvider
  spec: {url: "https://issuer.example", clientIdList: [sts.amazonaws.com], thumbprintList: [aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa]}
  edit: {thumbprintList: [bbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbb]}
- {kind: IAMAccountPasswordPolicy, name: passwords, spec: {minimumPasswordLength: 14}, edit: {minimumPasswordLength: 20}}
- {kind: IAMAccountAlias, name: shop-production}

- {kind: S3Bucket, name: archive, unlabelled: true, spec: {forceDestroy: true}}
- {kind: S3Bucket, name: site, unlabelled: true}
- kind: S3BucketPolicy
  name: site-policy
  spec:
    bucketRef: &site {name: site}
    policy: {Version: "2012-10-17", Statement: [{Sid: Before, Effect: Allow, Principal: "*", Action: s3:GetObject, Resource: "${site}/*"}]}
    policyRefs: {site: {kind: S3Bucket, name: site}}
  edit: {policy: {Statement: [{Sid: After, Effect: Allow, Principal: "*", Action: s3:GetObject, Resource: "${site}/*"}]}}
- kind: S3BucketVersioning
  name: site-versions
  spec: {bucketRef: *site, versioningConfiguration: {status: Enabled}}
  edit: {versioningConfiguration: {status: Suspended}}
- kind: S3BucketEncryption
  name: site-encryption
  spec: {bucketRef: *site, rule: [{applyServerSideEncryptionByDefault: {sseAlgorithm: AES256}}]}
  edit: {rule: [{applyServerSideEncryptionByDefault: {sseAlgorithm: "aws:kms"}}]}
- {kind: S3BucketPublicAccessBlock, name: site-block, spec: {bucketRef: *site, blockPublicAcls: true}, edit: {ignorePublicAcls: true}}
- kind: S3BucketLifecycle
  name: site-expiry
  spec: {bucketRef: *site, rule: [{id: old, status: Enabled, filter: [{prefix: tmp/}], expiration: [{days: 30}]}]}
  edit: {rule: [{id: old, status: Enabled, filter: [{prefix: tmp/}], expiration: [{days: 45}]}]}
- kind: S3BucketCORS
  name: site-cors
  spec: {bucketRef: *site, corsRule: [{allowedMethods: [GET], allowedOrigins: ["https://a.example"]}]}
  edit: {corsRule: [{allowedMethods: [GET], allowedOrigins: ["https://b.example"]}]}
- kind: S3BucketPolicy
  name: archive-policy
  spec:
    bucketRef: {name: archive}
    policy:
      Version: "2012-10-17"
      Statement:
        - {Effect: Allow, Principal: {Service: logging.s3.amazonaws.com}, Action: s3:PutObject, Resource: "arn:aws:s3:::archive/*"}
        - {Effect: Allow, Principal: "*", Action: "s3:*", Resource: "arn:aws:s3:::archive/*"}
  edit: {policy: {Id: after}}
- kind: S3BucketLogging
  name: site-logs
  after: [archive-policy]
  spec: {bucketRef: *site, targetBucketRef: {name: archive}, targetPrefix: before/}
  edit: {targetPrefix: after/}
- kind: S3BucketNotification
  name: site-events
  spec: {bucketRef: *site, topic: [{id: all, topicRef: {name: alerts}, events: ["s3:ObjectCreated:*"]}]}
  edit: {topic: [{id: all, topicRef: {name: alerts}, events: ["s3:ObjectRemoved:*"]}]}
- kind: S3BucketOwnershipControls
  name: site-owner
  spec: {bucketRef: *site, rule: {objectOwnership: ObjectWriter}}
  edit: {rule: {objectOwnership: BucketOwnerPreferred}}
- {kind: S3BucketWebsite, name: site-web, spec: {bucketRef: *site, indexDocument: {suffix: index.html}}, edit: {indexDocument: {suffix: home.html}}}
- kind: S3Object
  name: code.zip
  spec:
    bucketRef: {name: archive}
    contentBase64: UEsDBBQAAAAAAAAAIQArHPz3DQAAAA0AAAAEAAAAZi5weWRlZiBoKGUsYyk6MApQSwECFAMUAAAAAAAAACEAKxz89w0AAAANAAAABAAAAAAAAAAAAAAAgAEAAAAAZi5weVBLBQYAAAAAAQABADIAAAAvAAAAAAA=
- {kind: S3Bucket, name: ledger, unlabelled: true, spec: {objectLockEnabled: true}}
- kind: S3BucketReplication
  name: ledger-copies
  spec: {bucketRef: &ledger {name: ledger}, roleRef: *worker, rule: [{id: before, priority: 1, status: Enabled, filter: {}, deleteMarkerReplication: {status: Disabled}, destination: {bucketRef: *site}}]}
  edit: {rule: [{id: after, priority: 1, status: Enabled, filter: {}, deleteMarkerReplication: {status: Disabled}, destination: {bucketRef: *site}}]}
- kind: S3BucketObjectLock
  name: ledger-lock
  spec: {bucketRef: *ledger, rule: {defaultRetention: {mode: GOVERNANCE, days: 30}}}
  edit: {rule: {defaultRetention: {days: 45}}}
- {kind: S3BucketAcceleration, name: site-edge, spec: {bucketRef: *site, status: Enabled}, edit: {status: Suspended}}

- {kind: SQSQueue, name: jobs, edit: {visibilityTimeoutSeconds: 90}}
# moto erases a queue's policy when any other attribute is set, so the policy has a queue that only gets a tag.
- {kind: SQSQueue, name: inbox}
- kind: SQSQueuePolicy
  name: inbox-policy
  spec:
    queueRef: {name: inbox}
    policy: {Version: "2012-10-17", Statement: [{Effect: Allow, Principal: "*", Action: sqs:SendMessage, Resource: "${queue}"}]}
    policyRefs: {queue: {kind: SQSQueue, name: inbox}}
  edit: &newID {policy: {Id: after}}
- {kind: SNSTopic, name: alerts, edit: {displayName: Alerts}}
- kind: SNSSubscription
  name: alerts-out
  creates: Subscribe
  spec: {topicRef: {name: alerts}, protocol: sqs, endpointRef: {external: "arn:aws:sqs:us-east-1:123456789012:elsewhere"}}
  edit: {rawMessageDelivery: true}
- kind: SNSPlatformApplication
  name: phones
  resends: true
  spec: {platform: GCM, platformCredential: {value: not-a-real-key}, successFeedbackSampleRate: "10"}
  edit: {successFeedbackSampleRate: "25"}

- kind: DynamoDBTable
  name: orders
  spec: {billingMode: PROVISIONED, readCapacity: 1, writeCapacity: 1, hashKey: id, attribute: [{name: id, type: S}], streamEnabled: true, streamViewType: KEYS_ONLY}
  edit: {readCapacity: 7}
- kind: DynamoDBResourcePolicy
  name: orders-policy
  spec:
    tableRef: {name: orders}
    policy: {Version: "2012-10-17", Statement: [{Effect: Allow, Principal: {AWS: "${role}"}, Action: dynamodb:GetItem, Resource: "*"}]}
    policyRefs: {role: {kind: IAMRole, name: worker}}
  edit: *newID

- {kind: KMSKey, name: master, creates: CreateKey, spec: {description: before}, edit: {description: after}}
- {kind: KMSAlias, name: master-alias, spec: {name: alias/master, keyRef: {name: master}}}

- {kind: SecretsManagerSecret, name: api-token, spec: {description: before, recoveryWindowInDays: 0}, edit: {description: after}}
- kind: SecretsManagerSecretVersion
  name: api-token-1
  creates: PutSecretValue
  spec: {secretRef: {name: api-token}, secretString: {value: not-a-real-token}}
  edit: {versionStages: [AWSCURRENT, blue]}

- {kind: SSMParameter, name: colour, spec: {name: /shop/colour, type: String, value: {value: green}}, edit: {description: after}}
- kind: SSMDocument
  name: steps
  spec:
    documentType: Command
    content: '{"schemaVersion":"2.2","description":"Nothing.","mainSteps":[{"action":"aws:runShellScript","name":"nothing","inputs":{"runCommand":["true"]}}]}'
- {kind: SSMMaintenanceWindow, name: sundays, creates: CreateMaintenanceWindow, spec: {schedule: "cron(0 4 ? * SUN *)", duration: 3, cutoff: 1}}
- {kind: ECRRepository, name: images, spec: {name: shop/images}, edit: {imageTagMutability: IMMUTABLE}}
- kind: ECRLifecyclePolicy
  name: images-expiry
  spec:
    repositoryRef: {name: images}
    policy: {rules: [{rulePriority: 1, selection: {tagStatus: any, countType: imageCountMoreThan, countNumber: 30}, action: {type: expire}}]}
- kind: ECRRepositoryPolicy
  name: images-policy
  spec:
    repositoryRef: {name: images}
    policy: {Version: "2012-10-17", Statement: [{Sid: Before, Effect: Allow, Principal: "*", Action: [ecr:BatchGetImage]}]}
  edit: {policy: {Statement: [{Sid: After, Effect: Allow, Principal: "*", Action: [ecr:BatchGetImage]}]}}
- kind: ECRRegistryPolicy
  name: replicas
  spec:
    policy:
      Version: "2012-10-17"
      Statement: [{Sid: Before, Effect: Allow, Principal: {AWS: "arn:aws:iam::222222222222:root"}, Action: [ecr:ReplicateImage], Resource: "*"}]
  edit: *newID
- kind: ECRReplication
  name: to-ireland
  spec: {replicationConfiguration: {rule: [{destination: [{region: eu-west-1, registryId: "123456789012"}]}]}}
  edit: {replicationConfiguration: {rule: [{destination: [{region: eu-west-2, registryId: "123456789012"}]}]}}

- {kind: ECSCluster, name: tasks}
- kind: ECSTaskDefinition
  name: web-task
  creates: RegisterTaskDefinition
  spec: {networkMode: awsvpc, containerDefinitions: '[{"name": "web", "image": "nginx", "memory": 128, "command": ["nginx"]}]'}
- kind: ECSService
  name: web-service
  spec:
    clusterRef: {name: tasks}
    taskDefinitionRef: {name: web-task}
    desiredCount: 0
    networkConfiguration: {subnetRefs: [*a], securityGroupRefs: [*firewall]}
- kind: ECSCapacityProvider
  name: machines
  spec: {autoScalingGroupProvider: {autoScalingGroupArn: "arn:aws:autoscaling:us-east-1:123456789012:autoScalingGroup:1:autoScalingGroupName/tasks"}}
- kind: ECSClusterCapacityProviders
  name: tasks-capacity
  spec: {clusterRef: {name: tasks}, capacityProviderRefs: [{external: FARGATE}]}
  edit: {defaultCapacityProviderStrategy: [{capacityProviderRef: {external: FARGATE}, weight: 70}]}

- {kind: EKSCluster, name: kube, spec: {roleRef: *worker, vpcConfig: {subnetRefs: *subnets}}}
- kind: EKSNodeGroup
  name: nodes
  spec: {clusterRef: &kube {name: kube}, nodeRoleRef: *worker, subnetRefs: *subnets, scalingConfig: {minSize: 1, desiredSize: 1, maxSize: 2}}
  edit: {scalingConfig: {maxSize: 7}}
  fails: {update: "moto: it lacks DescribeUpdate, by which the provider waits, and tags only clusters"}
- {kind: EKSFargateProfile, name: fargate, spec: {clusterRef: *kube, podExecutionRoleRef: *worker, selector: [{namespace: batch}]},
   fails: {update: "moto: it tags only clusters"}}
- {kind: EKSAddon, name: coredns, spec: {clusterRef: *kube},
   fails: {create: "moto: it lacks the API"}}
- {kind: EKSAccessEntry, name: kube-worker, spec: {clusterRef: *kube, principalRef: *worker},
   fails: {create: "moto: it lacks the API"}}
- {kind: EKSPodIdentityAssociation, name: kube-pods, spec: {clusterRef: *kube, roleRef: *worker, namespace: shop, serviceAccount: app},
   fails: {create: "moto: it lacks the API"}}

# Only a tag is edited: moto loses a subnet group that is modified.
- {kind: RDSSubnetGroup, name: db-subnets, spec: {subnetRefs: *subnets}}
# And here, as it cannot reset a parameter, and does not say which ones a user has set.
- {kind: RDSParameterGroup, name: db-settings, spec: {family: postgres16}}
- {kind: RDSOptionGroup, name: db-options, spec: {engineName: mysql, majorEngineVersion: "8.0"}}
- {kind: RDSClusterParameterGroup, name: aurora-settings, spec: {family: aurora-postgresql16}}
- kind: RDSInstance
  name: database
  resends: true
  spec: {engine: postgres, instanceClass: db.t4g.micro, allocatedStorage: 20, username: shop, password: &password {value: not-a-real-password}, skipFinalSnapshot: true}
# moto gives the instances of a region one resource ID, by which the provider then finds none. So these are elsewhere.
- kind: RDSCluster
  name: aurora
  resends: true
  spec: {region: us-west-2, engine: aurora-postgresql, masterUsername: shop, masterPassword: *password, skipFinalSnapshot: true}
- {kind: RDSClusterInstance, name: aurora-1, spec: {region: us-west-2, clusterRef: {name: aurora}, engine: aurora-postgresql, instanceClass: db.r6g.large}}
- {kind: RDSSnapshot, name: before-upgrade, spec: {instanceRef: {name: database}}}
- {kind: RDSClusterSnapshot, name: aurora-backup, spec: {region: us-west-2, clusterRef: {name: aurora}}}
- {kind: RDSEventSubscription, name: db-events, spec: {topicRef: {name: alerts}}}
- kind: RDSProxy
  name: db-pool
  spec: &pool {engineFamily: POSTGRESQL, roleRef: *worker, subnetRefs: *subnets, auth: [{authScheme: SECRETS, iamAuth: DISABLED, secretRef: {name: api-token}}]}
# moto crashes when it is asked for the targets of a proxy that is gone.
- {kind: RDSProxy, name: kept-pool, kept: true, spec: *pool}
- {kind: RDSProxyTarget, name: pooled, spec: {proxyRef: {name: kept-pool}, instanceRef: {name: database}}}

- {kind: ElastiCacheSubnetGroup, name: cache-subnets, spec: {subnetRefs: *subnets},
   fails: {delete: "moto: it lacks the call"}}
- {kind: ElastiCacheCluster, name: memcached, spec: {engine: memcached, nodeType: cache.t4g.micro, numCacheNodes: 1},
   fails: {delete: "moto: the cluster stays in the state deleting"}}
- {kind: ElastiCacheReplicationGroup, name: redis, spec: {description: Sessions, engine: redis, nodeType: cache.t4g.micro, numCacheClusters: 1},
   fails: {create: "moto: it does not make the group's member clusters"}}
- {kind: ElastiCacheUser, name: cache-user, spec: {userName: shop, engine: redis, accessString: "on ~* +@all", noPasswordRequired: true}}

- kind: LambdaFunction
  name: handler
  after: [code.zip]
  spec: {roleRef: *worker, runtime: python3.12, handler: f.h, s3BucketRef: {name: archive}, s3Key: code.zip}
  edit: {timeout: 25}
- {kind: LambdaAlias, name: live, spec: {functionRef: &handler {name: handler}, functionVersion: $LATEST, description: before}, edit: {description: after}}
- {kind: LambdaPermission, name: from-rule, spec: {functionRef: *handler, action: lambda:InvokeFunction, principal: events.amazonaws.com, sourceRef: {name: nightly}}}
- kind: LambdaEventSourceMapping
  name: from-orders
  creates: 'POST .*/event-source-mappings/?\?'
  spec: {functionRef: *handler, eventSourceRef: {kind: DynamoDBTable, name: orders}, startingPosition: LATEST, batchSize: 5}
  edit: {batchSize: 8}
- {kind: LambdaFunctionURL, name: handler-url, spec: {functionRef: *handler, authorizationType: AWS_IAM, cors: {maxAge: 30}}, edit: {cors: {maxAge: 60}}}

- {kind: Route53Zone, name: shop.example, creates: 'POST .*/hostedzone/?\?', edit: {comment: after}}
- {kind: Route53Record, name: www.shop.example, spec: {zoneRef: {name: shop.example}, type: A, ttl: 60, records: [192.0.2.1]}, edit: {records: [192.0.2.2]}}
- kind: Route53HealthCheck
  name: www-check
  creates: 'POST .*/healthcheck/?\?'
  fails: {kill: "Pontoon: AWS takes its tags in a second call, so nothing marks it as the object's, which stops at `CreateUnconfirmed`"}
  spec: {type: HTTP, fqdn: www.shop.example, port: 80, resourcePath: /before, failureThreshold: 3, requestInterval: 30}
  edit: {resourcePath: /after}
- {kind: ACMCertificate, name: www-certificate, creates: RequestCertificate, spec: {domainName: www.shop.example, validationMethod: DNS}}

- {kind: EventBridgeBus, name: shop-events}
- {kind: EventBridgeRule, name: nightly, spec: {scheduleExpression: rate(1 day)}, edit: {scheduleExpression: rate(2 days)}}
- kind: EventBridgeTarget
  name: nightly-alerts
  spec: {ruleRef: {name: nightly}, targetRef: {kind: SNSTopic, name: alerts}, inputPath: $.before}
  edit: {inputPath: $.after}
- {kind: EventBridgeArchive, name: replays, spec: {eventBusRef: {name: shop-events}, retentionDays: 7}, edit: {retentionDays: 14}}
- {kind: EventBridgeScheduleGroup, name: chores}
- kind: EventBridgeSchedule
  name: hourly
  spec:
    groupRef: {name: chores}
    scheduleExpression: rate(1 hour)
    flexibleTimeWindow: {mode: "OFF"}
    target: {roleRef: *worker, targetRef: {kind: SNSTopic, name: alerts}}
  edit: {scheduleExpression: rate(2 hours)}
- kind: EventBridgeBusPolicy
  name: shop-senders
  spec:
    eventBusRef: {name: shop-events}
    policy: {Version: "2012-10-17", Statement: [{Sid: Before, Effect: Allow, Principal: {AWS: "arn:aws:iam::222222222222:root"}, Action: events:PutEvents, Resource: "*"}]}
  edit: {policy: {Statement: [{Sid: After, Effect: Allow, Principal: {AWS: "arn:aws:iam::222222222222:root"}, Action: events:PutEvents, Resource: "*"}]}}
- kind: EventBridgeConnection
  name: partner
  spec: {description: before, authorizationType: API_KEY, authParameters: {apiKey: {key: x-api-key, value: {value: not-a-real-key}}}}
  edit: {description: after}
- kind: EventBridgeAPIDestination
  name: partner-hook
  spec: {connectionRef: {name: partner}, httpMethod: POST, invocationEndpoint: "https://partner.example/before"}
  edit: {invocationEndpoint: "https://partner.example/after"}

- {kind: CloudWatchLogGroup, name: app-logs, spec: {name: /shop/app, retentionInDays: 7}, edit: {retentionInDays: 30}}
- {kind: CloudWatchLogStream, name: app-stream, spec: {logGroupRef: &logs {name: app-logs}}}
- kind: CloudWatchMetricFilter
  name: app-errors
  spec: {logGroupRef: *logs, pattern: ERROR, metricTransformation: {name: Errors, namespace: Shop, value: "1"}}
  edit: {pattern: FATAL}
  fails: {update: "moto: it adds a second filter of the name, and goes on reading the first"}
- {kind: CloudWatchSubscriptionFilter, name: app-feed, spec: {logGroupRef: *logs, filterPattern: ERROR, destinationRef: *handler}, edit: {filterPattern: FATAL}}
- kind: CloudWatchLogResourcePolicy
  name: log-writers
  spec:
    policyDocument: {Version: "2012-10-17", Statement: [{Effect: Allow, Principal: {Service: events.amazonaws.com}, Action: logs:PutLogEvents, Resource: "*"}]}
  edit: {policyDocument: {Id: after}}
- kind: CloudWatchMetricAlarm
  name: too-many-errors
  spec:
    {namespace: Shop, metricName: Errors, statistic: Sum, period: 60, evaluationPeriods: 1, threshold: 5,
     comparisonOperator: GreaterThanThreshold, alarmActions: [{name: alerts}]}
  edit: {threshold: 9}
  fails: {create: "moto: it does not speak CBOR, as the provider does to CloudWatch"}
- kind: CloudWatchDashboard
  name: overview
  spec: {dashboardBody: {widgets: [{type: text, properties: {markdown: before}}]}}
  edit: {dashboardBody: {widgets: [{type: text, properties: {markdown: after}}]}}
  fails: {create: "moto: it does not speak CBOR, as the provider does to CloudWatch"}
- {kind: CloudWatchLogDestination, name: central, spec: {roleRef: *worker, streamRef: {name: clicks}}}
- kind: CloudWatchLogDestinationPolicy
  name: central-senders
  spec:
    destinationRef: {name: central}
    accessPolicy: {Version: "2012-10-17", Statement: [{Effect: Allow, Principal: {AWS: "222222222222"}, Action: logs:PutSubscriptionFilter, Resource: "*"}]}
  edit: {accessPolicy: {Id: after}}

- kind: AutoScalingGroup
  name: workers
  spec: {minSize: 0, maxSize: 2, subnetRefs: [*a], launchTemplate: {launchTemplateRef: {name: template}}}
  edit: {maxSize: 7}
- kind: AutoScalingPolicy
  name: by-load
  # moto gives every other type of policy an empty predictive configuration, which the provider cannot send back.
  spec:
    groupRef: &workers {name: workers}
    policyType: PredictiveScaling
    predictiveScalingConfiguration:
      metricSpecification: {targetValue: 40, predefinedMetricPairSpecification: {predefinedMetricType: ASGCPUUtilization}}
  edit: {predictiveScalingConfiguration: {metricSpecification: {targetValue: 55}}}
- kind: AutoScalingLifecycleHook
  name: draining
  spec: {groupRef: *workers, lifecycleTransition: "autoscaling:EC2_INSTANCE_TERMINATING", heartbeatTimeout: 60}
  edit: {heartbeatTimeout: 120}
- kind: AutoScalingSchedule
  name: evenings
  spec: {groupRef: *workers, recurrence: 0 22 * * *, minSize: 0, maxSize: 1, desiredCapacity: 0}
  edit: {recurrence: 0 23 * * *}

- {kind: EFSFileSystem, name: uploads, creates: 'POST .*/file-systems\?'}
- {kind: EFSAccessPoint, name: shop-uploads, creates: 'POST .*/access-points\?', spec: {fileSystemRef: &uploads {name: uploads}}}
- kind: EFSMountTarget
  name: uploads-a
  creates: 'POST .*/mount-targets\?'
  spec: {fileSystemRef: *uploads, subnetRef: *a}
  edit: {securityGroupRefs: [*firewall]}

- {kind: KinesisStream, name: clicks, unlabelled: true, spec: {shardCount: 1}, edit: {retentionPeriod: 48}}
- kind: KinesisResourcePolicy
  name: clicks-policy
  spec:
    streamRef: {name: clicks}
    policy: {Version: "2012-10-17", Statement: [{Effect: Allow, Principal: {AWS: "222222222222"}, Action: kinesis:GetRecords, Resource: "*"}]}
  edit: *newID
