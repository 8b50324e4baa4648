apiVersion: pontoon.dev/v1alpha1
kind: Provider
metadata:
  name: aws
spec:
  source: hashicorp/aws
  version: 6.46.0
  # The binary is over a gigabyte.
  onRequest: true
  settings:
    # The default of 25 hides throttling for an hour. Pontoon has a backoff of its own.
    max_retries: 4
  env: [AWS_CA_BUNDLE, AWS_REGION, AWS_DEFAULT_REGION, AWS_STS_REGIONAL_ENDPOINTS, AWS_USE_FIPS_ENDPOINT]
  ambientEnv:
    - HOME
    - AWS_ACCESS_KEY_ID
    - AWS_SECRET_ACCESS_KEY
    - AWS_SESSION_TOKEN
    - AWS_PROFILE
    - AWS_CONFIG_FILE
    - AWS_SHARED_CREDENTIALS_FILE
    # IAM roles for service accounts.
    - AWS_ROLE_ARN
    - AWS_ROLE_SESSION_NAME
    - AWS_WEB_IDENTITY_TOKEN_FILE
    # EKS Pod Identity.
    - AWS_CONTAINER_*
  credentials: [access_key, secret_key, token, assume_role_with_web_identity.web_identity_token]
  scope:
    account: {source: aws_caller_identity, attribute: account_id, fixed: true}
    partition: {source: aws_partition, attribute: partition, fixed: true}
    dns_suffix: {source: aws_partition, attribute: dns_suffix, fixed: true}
    region: {source: aws_region, attribute: region}
  defaults:
    categories: [aws]
    labels: {attribute: tags, setting: default_tags.tags}
    find:
      source: aws_resourcegroupstaggingapi_resources
      values: {tag_filter: [{key: pontoon-owner, values: ["{{owner}}"]}]}
      names: resource_tag_mapping_list.resource_arn
    fields:
      tags: {}
      tags_all: {omit: true}
      # Switches that only the provider reads.
      force_destroy: {local: true}
      force_delete: {local: true}
      apply_immediately: {local: true}
      allow_major_version_upgrade: {local: true}
      skip_final_snapshot: {local: true}
      final_snapshot_identifier: {local: true}
      delete_automated_backups: {local: true}
      deletion_window_in_days: {local: true}
      recovery_window_in_days: {local: true, default: 30}  # Unset, it would be 0: no recovery.
      # The deletion-policy annotation decides whether a resource is deleted.
      skip_destroy: {omit: true}
      # It moves every few minutes, and status would be rewritten at each re-check.
      latest_restorable_time: {omit: true}
      name: {from: name}
      name_prefix: {omit: true}
      policy: {type: object, variables: {name: policyRefs, attribute: arn}}
      # These names mean the same in every service, so scaffold trusts them too.
      vpc_id: {name: vpcRef, ref: {kind: EC2VPC}}
      subnet_id: {name: subnetRef, ref: {kind: EC2Subnet}}
      subnet_ids: {name: subnetRefs, ref: {kind: EC2Subnet}}
      security_group_id: {name: securityGroupRef, ref: {kind: EC2SecurityGroup}}
      security_group_ids: &securityGroups {name: securityGroupRefs, ref: {kind: EC2SecurityGroup}}
      vpc_security_group_ids: *securityGroups
      role_arn: {name: roleRef, ref: {kind: IAMRole, attribute: arn}}
      kms_key_id: &key {name: kmsKeyRef, ref: {kind: KMSKey, attribute: arn}}
      kms_key_arn: *key
      log_group_name: {name: logGroupRef, ref: {kind: CloudWatchLogGroup}}
    # The provider's schema has almost none. These are by attribute name, at any depth.
    descriptions:
      abort_incomplete_multipart_upload: When unfinished uploads are removed.
      accelerator_count: The fewest and the most accelerators.
      accelerator_manufacturers: The makers of accelerators to choose from.
      accelerator_names: The models of accelerator to choose from.
      accelerator_total_memory_mib: The least and the most memory of all accelerators.
      accelerator_types: The types of accelerator to choose from, such as gpu.
      accept_status: The state of the request.
      accepter: Options for the VPC that accepts the connection.
      access_config: How principals are let into the cluster.
      access_control_translation: Gives the copies to the owner of the destination.
      access_entry_arn: The entry's ARN.
      access_log_configuration: The proxy's access logs.
      access_logs: Where access logs go.
      access_point_arn: The access point.
      access_point_id: The access point.
      access_policy: The policy document.
      access_string: What the user may do, as a Redis ACL.
      account: The account.
      account_alias: The alias. The default is metadata.name.
      account_id: The account.
      acl: A canned ACL, such as private.
      action: The action.
      action_after_completion: What happens to the schedule after its last run, NONE or DELETE.
      actions_enabled: Whether a change of state runs the actions.
      additional_claim: More claims that a token must have.
      additional_version_weights: The share of calls, from 0 to 1, by version.
      addon_name: The add-on, such as vpc-cni. The default is metadata.name.
      addon_version: The add-on's version.
      address: The address. For an Elastic IP address, one to ask for from a pool of your own.
      address_family: IPv4 or IPv6.
      adjustment_type: ChangeInCapacity, ExactCapacity or PercentChangeInCapacity.
      advanced_configuration: The target group and rules for blue and green deployments.
      advertise_trust_store_ca_names: Whether clients are told the trusted authorities.
      affinity: Whether the instance returns to the same dedicated host.
      alarm_actions: What is told when the state becomes ALARM.
      alarm_description: A description, for people.
      alarm_name: The alarm's name. The default is metadata.name.
      alarm_names: The alarms.
      alarm_specification: The CloudWatch alarms that fail a refresh.
      alarms: The CloudWatch alarms that fail a deployment.
      alias: Answers with the addresses of an AWS resource.
      allocated_storage: The storage, in GiB.
      allocation_id: The Elastic IP address.
      allocation_ids: The Elastic IP addresses.
      allow_credentials: Whether requests may carry cookies and other credentials.
      allow_headers: The headers that requests may have.
      allow_major_version_upgrade: Whether the engine's version may move to another major version.
      allow_methods: The methods that are allowed.
      allow_origins: The origins that are allowed.
      allow_remote_vpc_dns_resolution: Whether this VPC's public names resolve to private addresses in the other.
      allow_unassociated_targets: Whether tasks may run on nodes that are not registered with the window.
      allow_users_to_change_password: Whether users may change their own passwords.
      allowed_headers: The headers that requests may have.
      allowed_instance_types: The only instance types to choose from.
      allowed_methods: The methods that are allowed.
      allowed_origins: The origins that are allowed.
      allowed_pattern: A regular expression that the value must match.
      alpn_policy: Which versions of HTTP a TLS listener negotiates.
      alternate_target_group_arn: The other target group of a blue and green deployment.
      amazon_managed_kafka_event_source_config: Settings for a source in Amazon MSK.
      amazon_side_asn: The BGP number of Amazon's side.
      amd_sev_snp: Whether AMD SEV-SNP is enabled or disabled.
      ami: The machine image.
      ami_type: The nodes' type of image, such as AL2023_x86_64_STANDARD.
      and: Conditions that must all hold.
      api_key: A key that is sent in a header.
      apple_platform_bundle_id: The iOS application's bundle.
      apple_platform_team_id: The Apple developer team.
      appliance_mode_support: Whether both directions of a flow stay in one availability zone, enable or disable.
      application_failure_feedback_role_arn: The role that logs failed deliveries to mobile applications.
      application_log_level: The lowest level of the function's own logs to keep.
      application_success_feedback_role_arn: The role that logs successful deliveries to mobile applications.
      application_success_feedback_sample_rate: The percentage of successful deliveries to mobile applications that is logged.
      apply_immediately: Whether changes are made now, and not in the next maintenance window.
      apply_method: When the value takes effect, immediate or pending-reboot.
      apply_on: Which versions start from a snapshot, such as PublishedVersions.
      apply_on_transformed_logs: Whether the filter sees events after the group's transformer.
      apply_server_side_encryption_by_default: How new objects are encrypted.
      appsync_target: Settings for a target in AppSync.
      architectures: The architecture, x86_64 or arm64.
      archive_policy: How long a FIFO topic keeps messages for replay.
      arn: The Amazon Resource Name.
      arn_suffix: The end of the ARN, as CloudWatch's metrics name it.
      arn_without_revision: The family's ARN.
      array_size: The size of an array job.
      assign_generated_ipv6_cidr_block: Whether Amazon gives the VPC an IPv6 range.
      assign_ipv6_address_on_creation: Whether new network interfaces get an IPv6 address.
      assign_public_ip: Whether tasks get a public address.
      associate_carrier_ip_address: Whether it gets a carrier address, in a Wavelength Zone.
      associate_public_ip_address: Whether it gets a public IPv4 address.
      associate_with_private_ip: The private address that it is mapped to.
      association_arn: The association's ARN.
      association_default_route_table_id: The route table that attachments use by default.
      association_id: The ID of the association.
      assume_role_policy: The trust policy, which says who may assume the role.
      at_rest_encryption_enabled: Whether the data is encrypted at rest.
      attachment: The instance that it is attached to.
      attachments_source: Where the document's attachments come from.
      attribute: The names and types of the attributes that keys use.
      attribute_name: The attribute.
      auth: How clients and the proxy sign in to the database.
      auth_parameters: The credentials, of the kind that authorizationType names.
      auth_scheme: Where the credentials are, which is SECRETS.
      auth_token: The password that clients must give.
      auth_token_update_strategy: How a new authToken takes effect, SET, ROTATE or DELETE.
      authenticate_cognito: Signs users in through Cognito.
      authenticate_oidc: Signs users in through an OpenID Connect provider.
      authentication_mode: How users prove who they are.
      authentication_request_extra_params: More query parameters for the sign-in page.
      authorization_config: How access to the file system is authorized.
      authorization_endpoint: The provider's sign-in URL.
      authorization_type: Who may call it, AWS_IAM or NONE.
      auto_accept: Whether to accept the request too, where both ends are in this account.
      auto_accept_shared_attachments: Whether other accounts' attachments are accepted unasked, enable or disable.
      auto_minor_version_upgrade: Whether AWS installs minor versions by itself.
      auto_pause: Whether an idle cluster pauses.
      auto_provision_zones: Whether AWS extends it to new zones by itself.
      auto_recovery: Whether a failed instance is recovered, default or disabled.
      auto_rollback: Whether a refresh that fails is rolled back.
      auto_scaling_group_arn: The Auto Scaling group.
      auto_scaling_group_provider: Takes machines from an Auto Scaling group.
      auto_scaling_ips: Whether AWS adds addresses by itself.
      automatic_failover_enabled: Whether a replica takes over from a failed primary.
      autoprovision: Whether the volume is made if it is missing.
      autoscaling_group_name: The Auto Scaling group.
      autoscaling_groups: The Auto Scaling groups behind it.
      availability_mode: Whether it serves one zone or the region, zonal or regional.
      availability_zone: The availability zone, such as us-east-1a.
      availability_zone_address: A regional gateway's Elastic IP addresses, by zone.
      availability_zone_distribution: How machines are spread over availability zones.
      availability_zone_id: The availability zone's ID, which is the same in every account.
      availability_zone_name: The only availability zone of a One Zone file system.
      availability_zone_rebalancing: Whether ECS moves tasks to even out the zones, ENABLED or DISABLED.
      availability_zones: The availability zones.
      aws_pca_authority_arn: The private certificate authority.
      aws_region: The region that the resource is in.
      az_mode: Whether Memcached's nodes share a zone, single-az or cross-az.
      backtrack_window: How far an Aurora MySQL cluster can be wound back, in seconds.
      backup_retention_period: How many days backups are kept.
      backup_target: Where backups are kept, region or outposts.
      backup_window: The daily time for backups, in UTC.
      bake_time_in_minutes: How long the old tasks stay after traffic has moved.
      bandwidth_weighting: Which of the network and EBS gets more bandwidth.
      bare_metal: Whether bare metal is included, excluded or required.
      base: How many tasks run on this provider before weights count.
      baseline_ebs_bandwidth_mbps: The least and the most bandwidth to EBS.
      basic: A user name and a password.
      batch_size: The most records in one call.
      batch_target: Settings for a target in AWS Batch.
      beginning_archive_time: The earliest moment that can be replayed.
      bgp_asn: The BGP number of your side.
      bgp_asn_extended: The BGP number of your side, if it is above 2147483647.
      bgp_log_enabled: Whether BGP is logged.
      bgp_log_group_arn: The log group for BGP.
      bgp_log_output_format: json or text.
      bias: Widens or narrows the area that the record serves, from -99 to 99.
      billing_mode: PROVISIONED or PAY_PER_REQUEST.
      bisect_batch_on_function_error: Whether a batch that fails is tried again in halves.
      blackhole: Whether the traffic is dropped.
      block_device_mappings: The disks.
      block_duration_minutes: How long the spot instance is needed.
      block_public_acls: Whether new public ACLs are refused.
      block_public_policy: Whether a public policy is refused.
      block_storage: Whether EKS manages block storage.
      blocked_encryption_types: The types of encryption that uploads may not use.
      body: Members to add to each request's body.
      bootstrap_cluster_creator_admin_permissions: Whether the cluster's creator becomes its administrator.
      bootstrap_self_managed_addons: Whether a new cluster gets the default network add-ons.
      bucket: The bucket.
      bucket_domain_name: The bucket's global host name.
      bucket_key_enabled: Whether a key for the whole bucket spares calls to KMS.
      bucket_name: The bucket.
      bucket_namespace: Whether the name is global, or belongs to the account and region.
      bucket_owner: The account that owns the bucket.
      bucket_prefix: What the files' keys begin with.
      bucket_region: The region that the bucket is in.
      bucket_regional_domain_name: The bucket's host name in its region.
      burstable_performance: Whether burstable types are included, excluded or required.
      bypass_policy_lockout_safety_check: Whether to accept a policy that could leave nobody able to manage the key.
      ca_cert_identifier: The certificate authority of the server's certificate.
      ca_certificate_identifier: The certificate authority of the servers' certificates.
      ca_certificate_valid_till: When the servers' certificate expires.
      cache_control: The Cache-Control header that it is served with.
      cache_nodes: The nodes, with their addresses.
      canary_bake_time_in_minutes: How long the canary runs before the rest of the traffic moves.
      canary_configuration: Settings for a canary deployment.
      canary_percent: The share of traffic that moves first.
      capacity_distribution_strategy: balanced-only or balanced-best-effort.
      capacity_option_type: ON_DEMAND or SPOT.
      capacity_provider: The capacity provider.
      capacity_provider_arn: The capacity provider.
      capacity_provider_config: The managed instances that the function runs on.
      capacity_provider_strategy: How tasks are spread over capacity providers.
      capacity_providers: The capacity providers. FARGATE and FARGATE_SPOT are given by external.
      capacity_rebalance: Whether Spot machines are replaced before they are interrupted.
      capacity_reservation_id: The capacity reservation.
      capacity_reservation_ids: The capacity reservations to use.
      capacity_reservation_preference: Whether any matching reservation is used, such as open or none.
      capacity_reservation_resource_group_arn: The group of capacity reservations.
      capacity_reservation_resource_group_arns: The groups of capacity reservations to use.
      capacity_reservation_specification: Which reserved capacity the instance uses.
      capacity_reservation_target: The reservation to use.
      capacity_type: ON_DEMAND or SPOT.
      capacity_units: The number of capacity units.
      carrier_gateway_id: The carrier gateway to send to.
      carrier_ip: The carrier address.
      certificate_arn: The certificate.
      certificate_authority: The authority of the API server's certificate.
      certificate_authority_arn: The private certificate authority that issues it.
      certificate_body: The certificate to import, in PEM.
      certificate_chain: The imported certificate's chain, in PEM.
      certificate_transparency_logging_preference: Whether the certificate goes into public logs, ENABLED or DISABLED.
      character_set_name: The character set, for Oracle and SQL Server.
      checkpoint_delay: The seconds to wait at each checkpoint.
      checkpoint_percentages: The shares of the machines after which a refresh pauses.
      checksum_algorithm: The checksum to store with it, such as SHA256.
      checksum_crc32: The CRC-32 checksum, in base64.
      checksum_crc32c: The CRC-32C checksum, in base64.
      checksum_crc64nvme: The CRC-64/NVME checksum, in base64.
      checksum_sha1: The SHA-1 digest, in base64.
      checksum_sha256: The SHA-256 digest, in base64.
      child_health_threshold: How many child checks must pass.
      child_healthchecks: The checks that a calculated check is made of.
      cidr: The address range, in CIDR notation.
      cidr_block: The IPv4 range, in CIDR notation.
      cidr_blocks: The service's address ranges.
      cidr_ipv4: The IPv4 range at the other end.
      cidr_ipv6: The IPv6 range at the other end.
      cidr_routing_policy: Chooses the record by the client's address range.
      cidrs: The address ranges, in CIDR notation.
      client_alias: The name and port that clients use.
      client_id: The OAuth client's ID.
      client_id_list: The audiences that tokens may have.
      client_keep_alive: How long a client's connection is kept, in seconds.
      client_parameters: The OAuth client's ID and secret.
      client_password_auth_type: How clients send a password, such as POSTGRES_SCRAM_SHA_256.
      client_secret: The OAuth client's secret.
      cloud_watch_encryption_enabled: Whether the log group must be encrypted.
      cloud_watch_log_group_name: The log group.
      cloudwatch_alarm_name: The alarm that the check follows.
      cloudwatch_alarm_region: The region of that alarm.
      cloudwatch_log_options: The tunnel's logs in CloudWatch.
      cluster: The cluster.
      cluster_address: A Memcached cluster's host name.
      cluster_enabled: Whether the data is sharded.
      cluster_id: The cluster's ID. Where you choose it, the default is metadata.name.
      cluster_identifier: The cluster. In a cluster's own spec, the default is metadata.name.
      cluster_mode: Whether the data is sharded, enabled, disabled or compatible.
      cluster_name: The cluster.
      cluster_resource_id: The cluster's ID, which no rename changes.
      cluster_scalability_type: The type of scaling, standard or limitless.
      code_sha256: The SHA-256 digest of the deployed code, in base64.
      code_signing_config_arn: The rules for whose signed code may be deployed.
      collection_id: The collection of address ranges.
      collection_name: The collection to read.
      command: The arguments of the entry point.
      comment: A comment, for people.
      comparison_operator: How the statistic is compared with the threshold, such as GreaterThanThreshold.
      compute_config: EKS Auto Mode's nodes.
      condition: What must match.
      configuration: Settings for ECS Exec and for managed storage.
      configuration_endpoint: The host and port at which clients discover the nodes.
      configuration_endpoint_address: The host at which clients discover the shards.
      configuration_values: The add-on's settings, as JSON or YAML.
      configure_at_launch: Whether the volume is described by the service or task that runs this.
      configured: Whether it is on.
      confirm_remove_self_resource_access: Whether to accept a policy that takes away your own right to change it.
      confirmation_timeout_in_minutes: How long to wait for an HTTP endpoint to confirm.
      confirmation_was_authenticated: Whether the confirmation was signed.
      connection_arn: The connection that has the credentials.
      connection_logs: Where connection logs go.
      connection_termination: Whether a leaving target's connections are closed when its delay ends.
      connection_tracking_specification: How long idle connections are tracked.
      connectivity_parameters: The way to a private authorization endpoint.
      connectivity_type: Whether it reaches the internet, public or private.
      consistency_mode: The replica's consistency, EVENTUAL or STRONG.
      consumer_group_id: The Kafka consumer group.
      container_definitions: The containers, as a JSON list.
      container_name: The container.
      container_port: The container's port.
      content: The content.
      content_base64: The content, in base64.
      content_based_deduplication: Whether a FIFO message's body is its deduplication ID.
      content_disposition: The Content-Disposition header that it is served with.
      content_encoding: The Content-Encoding header that it is served with.
      content_language: The Content-Language header that it is served with.
      content_type: The media type.
      context: Reserved by AWS.
      continent: The continent's code.
      control_plane_instance_type: The control plane's instance type.
      control_plane_placement: The control plane's placement group.
      control_plane_scaling_config: The control plane's tier of capacity.
      cookie_duration: How long a client stays with a target, in seconds.
      cookie_name: The application's cookie.
      cooldown: The seconds before the policy can act again.
      coordinates: Where the resource is.
      copy_tags_to_snapshot: Whether snapshots get its tags.
      core_count: The number of cores.
      core_network_arn: The Cloud WAN core network to send to.
      cors: Which web origins may call it.
      cors_rule: The rules.
      country: The country's code, or * for the default.
      cpu: The task's CPU units.
      cpu_architecture: X86_64 or ARM64.
      cpu_credits: How CPU credits are spent, standard or unlimited.
      cpu_manufacturers: The makers of processors to choose from.
      cpu_options: The cores, threads and processor features.
      create_date: When it was created.
      create_time: When it was created.
      created_at: When it was created.
      created_date: When it was created.
      creation_date: When it was created.
      creation_info: The owner and mode with which a missing folder is made.
      credentials_parameter: The secret or parameter that holds the credentials.
      credit_specification: How a burstable instance pays for CPU.
      csv: Options for CSV.
      custom_iam_instance_profile: The instance profile of an RDS Custom server.
      custom_key_store_id: The custom key store that holds the key.
      customer_gateway_id: Your end of the VPN.
      customer_master_key_spec: The type of key, such as SYMMETRIC_DEFAULT or RSA_2048.
      customer_owned_ip: The address from your own pool.
      customer_owned_ip_enabled: Whether a server on an Outpost gets an address of your own.
      customer_owned_ipv4_pool: A pool of your own addresses, on an Outpost.
      customized_capacity_metric_specification: Your own metric of capacity.
      customized_load_metric_specification: Your own metric of load.
      customized_metric_specification: Your own metric.
      customized_scaling_metric_specification: Your own metric, to keep at the target.
      cutoff: How many hours before the window's end no more tasks start.
      dashboard_arn: The dashboard's ARN.
      dashboard_body: The dashboard's widgets.
      dashboard_name: The dashboard's name. The default is metadata.name.
      data: The certificate, in base64.
      data_encryption_key_id: The ID of the data key.
      data_tiering_enabled: Whether data that is seldom used moves to the nodes' SSDs.
      data_type: What the value is checked as, such as text or aws:ec2:image.
      database: The database.
      database_insights_mode: The level of Database Insights, standard or advanced.
      database_name: The name of the database.
      datapoints_to_alarm: How many of the evaluated periods must breach.
      date: The date on which it happens, as an RFC 3339 time.
      days: How many days after an object's creation it happens.
      days_after_initiation: How many days an upload may stay unfinished.
      db_cluster_identifier: The cluster.
      db_cluster_instance_class: The class of a Multi-AZ cluster's servers.
      db_cluster_parameter_group_name: The cluster's parameter group.
      db_cluster_snapshot_identifier: The snapshot's name. The default is metadata.name.
      db_instance_identifier: The database server.
      db_instance_parameter_group_name: The parameter group that the servers get in a major upgrade.
      db_name: The name of a first database.
      db_parameter_group_name: The parameter group.
      db_proxy_name: The proxy.
      db_security_group_memberships: The DB security groups that the option is for.
      db_snapshot_identifier: The snapshot's name. The default is metadata.name.
      db_subnet_group_name: The subnet group.
      db_system_id: The system ID, for RDS Custom.
      db_user: The database user.
      dbi_resource_id: The server's ID, which no rename changes.
      dead_letter_config: Where what cannot be delivered goes.
      debug_logging: Whether SQL statements are logged.
      dedicated_log_volume: Whether the transaction log has a volume of its own.
      deduplication_scope: Where a FIFO queue looks for duplicates, messageGroup or queue.
      default_action: What is done with a request that no rule matches.
      default_association_route_table: Whether attachments use this table by default.
      default_auth_scheme: NONE or IAM_AUTH.
      default_capacity_provider_strategy: How tasks that name no strategy are shared among the providers.
      default_cooldown: The seconds between simple scaling activities.
      default_instance_warmup: The seconds before a new machine's metrics count.
      default_network_acl_id: The VPC's default network ACL.
      default_propagation_route_table: Whether attachments add their routes to this table by default.
      default_result: What happens when the time runs out, CONTINUE or ABANDON.
      default_retention: The lock that new objects get.
      default_route_table_association: Whether new attachments use the default route table, enable or disable.
      default_route_table_id: The VPC's default route table.
      default_route_table_propagation: Whether new attachments add their routes to the default route table, enable or disable.
      default_security_group_id: The VPC's default security group.
      default_value: The value where there is no other.
      default_version: The version that is used where none is named.
      delay_after_policy_creation_in_ms: A pause between making a version of the policy and making it the default.
      delay_seconds: How long a new message is hidden.
      delegation_set_id: The reusable set of name servers to use.
      delete_automated_backups: Whether deletion takes the automated backups with it.
      delete_marker_replication: Whether deletions are copied.
      delete_on_termination: Whether it is deleted with the instance.
      deletion_protection: Whether AWS refuses to delete it.
      deletion_protection_enabled: Whether AWS refuses to delete it.
      deletion_window_in_days: How long a deleted key can be restored, from 7 to 30 days.
      delimiter: The character between values.
      deliver_cross_account_role: The role that delivers the logs to another account.
      delivery_policy: How deliveries over HTTP are tried again.
      deployment_circuit_breaker: Stops, and may roll back, a deployment that fails.
      deployment_configuration: The strategy of a deployment, and its hooks.
      deployment_controller: What carries out deployments.
      deployment_maximum_percent: The most tasks during a deployment, as a share of those desired.
      deployment_minimum_healthy_percent: The fewest healthy tasks during a deployment, as a share of those desired.
      deregistration_delay: How long a leaving target may finish its requests, in seconds.
      description: A description, for people.
      desired_capacity: The capacity to have now. Between edits, scaling may move it.
      desired_capacity_type: The unit of capacity, which is units, vcpu or memory-mib.
      desired_count: How many tasks run.
      desired_size: How many nodes there should be.
      destination: The log group or delivery stream.
      destination_arn: Where to deliver.
      destination_cidr_block: The IPv4 range that the route is for.
      destination_config: Where the results of calls go.
      destination_ipv6_cidr_block: The IPv6 range that the route is for.
      destination_name: The destination.
      destination_options: The format and layout of logs in S3.
      destination_prefix_list_id: The prefix list that the route is for.
      destination_type: The type of destination, cloudwatch-logs or kinesis-firehose.
      desync_mitigation_mode: How ambiguous HTTP requests are treated, monitor, defensive or strictest.
      detail_type: The event's detail-type.
      device_index: The interface's position on the instance.
      device_name: The device's name.
      dhcp_options_id: The set of DHCP options.
      dimensions: The metric's dimensions.
      disable_api_stop: Whether AWS refuses to stop the instance.
      disable_api_termination: Whether AWS refuses to terminate the instance.
      disable_scale_in: Whether the policy only adds capacity.
      disable_session_tags: Whether sessions go without the tags that describe the pod.
      disabled: Whether the check is stopped, and counts as healthy.
      discovery_name: The service's name in Cloud Map.
      disk_size: The size of each node's disk, in GiB.
      display_name: The sender's name in email and text messages.
      distribution: How events are spread over a stream's shards, Random or ByLogStream.
      dns_entry: The endpoint's DNS names.
      dns_failover: When DNS stops sending to the zone.
      dns_name: The DNS name.
      dns_options: The endpoint's DNS records.
      dns_record_client_routing_policy: How strongly DNS keeps a client in its own availability zone.
      dns_record_ip_type: Which versions of IP the records have.
      dns_support: Whether names resolve across attached VPCs, enable or disable.
      docker_volume_configuration: Settings for a Docker volume.
      document_db_event_source_config: Settings for a source in DocumentDB.
      document_format: JSON, YAML or TEXT.
      document_type: The type of document, such as Command or Automation.
      document_version: The document's version.
      domain: The Active Directory domain. For an Elastic IP address, vpc.
      domain_auth_secret_arn: The secret with the credentials for joining your own Active Directory.
      domain_dns_ips: The addresses of your own Active Directory's DNS servers.
      domain_fqdn: The name of your own Active Directory domain.
      domain_iam_role_name: The role for calls to Directory Service.
      domain_name: The domain name.
      domain_name_servers: The DNS servers, or AmazonProvidedDNS.
      domain_ou: The organizational unit to join in your own Active Directory.
      domain_validation_options: The DNS records that show ownership of the domains.
      driver: The volume driver.
      driver_opts: The driver's options.
      drop_invalid_header_fields: Whether headers with invalid names are removed.
      durable_config: Settings for durable executions.
      duration: The duration.
      early_renewal_duration: How long before its expiry a private certificate is renewed.
      ebs: The EBS disk.
      ebs_block_device: More EBS disks.
      ebs_optimized: Whether EBS has bandwidth of its own.
      ec2_instance_profile_arn: The instance profile of the machines.
      ec2_ssh_key: The key pair for SSH.
      ecs_parameters: Settings for a target in ECS.
      ecs_target: Settings for a target in ECS.
      effect: NO_SCHEDULE, PREFER_NO_SCHEDULE or NO_EXECUTE.
      efs_volume_configuration: Settings for a volume in EFS.
      egress: The rules for traffic that leaves.
      egress_only_gateway_id: The egress-only internet gateway to send to.
      elastic_load_balancing: Whether EKS manages load balancers.
      elb_name: The classic load balancer.
      email_address: The grantee's email address.
      emit_system_fields: The system fields, such as @aws.account, to send with each event.
      ena_srd_enabled: Whether ENA Express is on.
      ena_srd_specification: Settings for ENA Express.
      ena_srd_udp_enabled: Whether UDP uses ENA Express.
      ena_srd_udp_specification: ENA Express for UDP.
      enable: Whether it is on.
      enable_accelerated_recovery: Whether records can soon be changed again in an outage of us-east-1.
      enable_acceleration: Whether the tunnels go through Global Accelerator.
      enable_cross_zone_load_balancing: Whether traffic goes to targets in every zone.
      enable_deletion_protection: Whether AWS refuses to delete it.
      enable_dns64: Whether DNS gives IPv6 addresses for hosts that have only IPv4.
      enable_dns_hostnames: Whether instances get public DNS names.
      enable_dns_support: Whether Amazon's DNS server answers in the VPC.
      enable_ecs_managed_tags: Whether ECS adds its own tags to tasks.
      enable_execute_command: Whether ECS Exec may be used.
      enable_fault_injection: Whether the task accepts requests to inject faults.
      enable_global_write_forwarding: Whether a secondary cluster passes writes to the primary.
      enable_http2: Whether clients may use HTTP/2.
      enable_http_endpoint: Whether the Data API is on.
      enable_key_rotation: Whether AWS rotates the key.
      enable_lni_at_device_index: The device index of local network interfaces, on an Outpost.
      enable_local_write_forwarding: Whether readers pass writes to the writer.
      enable_network_address_usage_metrics: Whether the use of addresses is measured.
      enable_primary_ipv6: Whether its first IPv6 address stays for good.
      enable_resource_name_dns_a_record: Whether the instance's name gets an A record.
      enable_resource_name_dns_a_record_on_launch: Whether new instances' names get an A record.
      enable_resource_name_dns_aaaa_record: Whether the instance's name gets an AAAA record.
      enable_resource_name_dns_aaaa_record_on_launch: Whether new instances' names get an AAAA record.
      enable_sni: Whether the check sends the host name in the TLS handshake.
      enable_tls_version_and_cipher_suite_headers: Whether targets are told the client's TLS version and cipher.
      enable_unhealthy_connection_termination: Whether an unhealthy target's connections are closed.
      enable_waf_fail_open: Whether requests pass when WAF cannot be reached.
      enable_xff_client_port: Whether X-Forwarded-For has the client's port.
      enable_zonal_shift: Whether traffic can be moved away from an impaired zone.
      enabled: Whether it is on.
      enabled_cloudwatch_logs_exports: The logs to send to CloudWatch.
      enabled_cluster_log_types: The control plane's logs to send to CloudWatch.
      enabled_metrics: The group's metrics to send to CloudWatch.
      enclave_options: Nitro Enclaves.
      encrypted: Whether it is encrypted.
      encryption_config: Encryption of Kubernetes' Secrets.
      encryption_configuration: Encryption at rest.
      encryption_support: Whether traffic between VPCs must be encrypted, enable or disable.
      encryption_type: AES256 or KMS.
      end_date: When it stops, as an RFC 3339 time.
      end_time: When it ends, in RFC 3339 and UTC.
      endpoint: The endpoint.
      endpoint_auto_confirms: Whether the endpoint confirms the subscription by itself.
      endpoint_network_type: IPV4, IPV6 or DUAL.
      endpoint_private_access: Whether the API server can be reached inside the VPC.
      endpoint_public_access: Whether the API server can be reached from the internet.
      endpoints: The brokers, under KAFKA_BOOTSTRAP_SERVERS.
      enforce_consumer_deletion: Whether a deletion removes the stream's consumers too.
      enforce_security_group_inbound_rules_on_private_link_traffic: Whether security groups also filter traffic from PrivateLink.
      engine: The engine.
      engine_family: MYSQL, POSTGRESQL or SQLSERVER.
      engine_lifecycle_support: Whether the engine enters extended support.
      engine_mode: The engine's mode, such as provisioned.
      engine_name: The engine.
      engine_version: The engine's version.
      engine_version_actual: The version that is running.
      eni_id: The network interface to record.
      entry: The address ranges.
      entry_point: The program to run.
      environment: The environment variables.
      ephemeral_block_device: The instance store's disks.
      ephemeral_storage: The size of the scratch space.
      error_document: The object that is served for an error.
      estimated_instance_warmup: The seconds before a new machine's metrics count.
      evaluate_low_sample_count_percentiles: Whether a percentile of few samples counts, evaluate or ignore.
      evaluate_target_health: Whether the record is used only while its target is healthy.
      evaluation_criteria: A query to evaluate, in place of a metric.
      evaluation_interval: The seconds between evaluations of the query.
      evaluation_periods: How many periods are evaluated.
      event_bus_name: The event bus.
      event_categories: The categories of event to send. The default is all.
      event_delivery_failure_topic_arn: The topic that is told when a delivery fails for good.
      event_endpoint_created_topic_arn: The topic that is told of a new endpoint.
      event_endpoint_deleted_topic_arn: The topic that is told when an endpoint is deleted.
      event_endpoint_updated_topic_arn: The topic that is told when a device's endpoint changes.
      event_pattern: The pattern that events must match.
      event_record_format: How records reach the function, JSON or SOURCE.
      event_source_arn: Where the events come from.
      event_source_name: The partner's event source that feeds the bus.
      event_source_token: The token that an Alexa skill must give.
      event_threshold: When a copy counts as late.
      eventbridge: Whether events also go to EventBridge.
      eventbridge_parameters: Settings for a target that is an event bus.
      events: The types of event, such as s3:ObjectCreated:*.
      exact: The value that must match exactly.
      excluded_instance_types: The instance types never to choose.
      execute_command_configuration: Settings for ECS Exec.
      execution_environment_memory_gib_per_vcpu: The memory for each vCPU, in GiB.
      execution_role_arn: The role that pulls images and writes logs.
      execution_timeout: The longest durable execution, in seconds.
      existing_object_replication: Whether the objects that are there already are copied.
      expiration: When objects expire.
      expired_object_delete_marker: Whether a delete marker with no versions behind it is removed.
      export: Whether the certificate can be exported, ENABLED or DISABLED.
      expose_headers: The response's headers that scripts may read.
      expression: The expression.
      extended_statistic: A percentile, such as p99, in place of a statistic.
      external_id: The external ID for the target role's trust policy.
      failover_routing_policy: Makes the record the primary or the secondary of a pair.
      failure_feedback_role_arn: The role that logs failed deliveries.
      failure_threshold: How many checks in a row change the state.
      family: The family.
      fargate_ephemeral_storage_kms_key_id: The KMS key that encrypts Fargate's scratch space.
      fargate_profile_name: The profile's name. The default is metadata.name.
      field: What is looked at.
      fifo_queue: Whether messages keep their order. The name must then end in .fifo.
      fifo_throughput_limit: What a FIFO queue's quota applies to, perQueue or perMessageGroupId.
      fifo_throughput_scope: What a FIFO topic's quota applies to, Topic or MessageGroup.
      fifo_topic: Whether messages keep their order. The name must then end in .fifo.
      file_format: The files' format, plain-text or parquet.
      file_system_arn: The file system.
      file_system_config: The file system that the function mounts.
      file_system_id: The file system.
      file_system_type: The type of file system, such as xfs.
      filter: What it applies to.
      filter_criteria: Which records the function gets.
      filter_pattern: The filter pattern that log events must match.
      filter_policy: Which messages are delivered.
      filter_policy_scope: What the filter looks at, MessageAttributes or MessageBody.
      filter_prefix: What an object's key must begin with.
      filter_suffix: What an object's key must end with.
      filter_type: The type of filter, such as WILDCARD.
      final_snapshot: Whether deletion first takes a snapshot.
      final_snapshot_identifier: The name of the snapshot that deletion takes first.
      fingerprint: The key's fingerprint.
      firehose_failure_feedback_role_arn: The role that logs failed deliveries to Firehose.
      firehose_success_feedback_role_arn: The role that logs successful deliveries to Firehose.
      firehose_success_feedback_sample_rate: The percentage of successful deliveries to Firehose that is logged.
      fixed_response: The response to give.
      flexible_time_window: How late the target may be called.
      force_delete: Whether deletion goes ahead although it holds something, which is then lost.
      force_delete_warm_pool: Whether a deletion goes on without waiting for the warm pool's machines.
      force_destroy: Whether deletion goes ahead although it holds something, which is then lost.
      force_detach: Whether a deletion detaches a disk that is in use, which can lose data.
      force_detach_policies: Whether deletion first detaches the role's policies.
      force_new_deployment: Whether each update starts a deployment.
      force_overwrite_replica_secret: Whether a replica overwrites a secret of the same name in its region.
      force_update: Whether to go ahead with a change from single accounts to an organization.
      force_update_version: Whether an upgrade goes ahead although a check or a disruption budget is against it.
      format: The format.
      forward: The target groups to send to.
      fqdn: The fully qualified domain name.
      from_port: The first port, or the ICMP type.
      fsx_windows_file_server_volume_configuration: Settings for a volume in FSx for Windows.
      full_document: Whether an update's event has the whole document, UpdateLookup or Default.
      function_arn: The function's ARN.
      function_name: The function. In a function's own spec, the default is metadata.name.
      function_response_types: ReportBatchItemFailures lets the function fail single records.
      function_url: The URL.
      function_url_auth_type: The function URL's type of authorization that this applies to.
      function_version: The version that the alias stands for.
      gateway_id: The internet gateway or VPN gateway.
      geolocation_routing_policy: Chooses the record by the client's continent or country.
      geoproximity_routing_policy: Chooses the record by its distance from the client.
      get_password_data: Whether to wait for a Windows instance's encrypted password.
      gid: The group's ID.
      global_cluster_identifier: The global cluster that it belongs to.
      global_replication_group_id: The global datastore that it joins as a secondary.
      global_secondary_index: Indexes with a partition key of their own.
      global_table_witness: The witness region of a strongly consistent global table.
      grantee: Who gets the permission.
      graphql_operation: The GraphQL mutation to run.
      group: The group.
      group_id: The placement group's ID.
      group_name: The group's name.
      handler: The entry point in the code.
      hard_expiry: Whether only an administrator can reset an expired password.
      has_secret_string_wo: Whether the value was given write-only.
      has_value_wo: Whether the value was given write-only.
      hash: The content's digest.
      hash_key: The attribute that is the partition key.
      hash_type: The digest's algorithm.
      header: The header to match.
      header_list: The columns' names, if the files have none.
      header_parameters: The headers to send.
      health_check: How targets are checked.
      health_check_grace_period: The seconds before a new machine's health counts.
      health_check_grace_period_seconds: How long a new task's failed health checks are ignored.
      health_check_id: The health check that decides whether the record is used.
      health_check_logs: Where the logs of health checks go.
      health_check_type: What judges a machine's health, EC2 or ELB.
      healthy_threshold: How many passes in a row make a target healthy.
      heartbeat_timeout: The seconds for which a machine is held.
      hibernation: Whether the instance can hibernate.
      hibernation_options: Whether instances can hibernate.
      hive_compatible_partitions: Whether keys are laid out as Hive expects.
      hook_details: JSON to give to the hook.
      hook_target_arn: The function that the hook calls.
      host: The host name.
      host_header: The host names to match.
      host_header_rewrite_config: How the Host header is rewritten.
      host_id: The dedicated host.
      host_name: The host name.
      host_path: The folder on the instance.
      host_resource_group_arn: The group of dedicated hosts.
      hosted_zone_id: The Route 53 zone of its name, for alias records.
      hostname_type: What the instance is named after, ip-name or resource-name.
      http_endpoint: Whether the metadata service is enabled or disabled.
      http_error_code_returned_equals: The error status to match.
      http_failure_feedback_role_arn: The role that logs failed deliveries to HTTP endpoints.
      http_header: A header to match.
      http_header_name: The header's name.
      http_method: The HTTP method.
      http_protocol_ipv6: Whether the metadata service has an IPv6 address, enabled or disabled.
      http_put_response_hop_limit: How many hops a metadata token may travel.
      http_redirect_code: The redirect's status.
      http_request_method: The methods to match.
      http_success_feedback_role_arn: The role that logs successful deliveries to HTTP endpoints.
      http_success_feedback_sample_rate: The percentage of successful deliveries to HTTP endpoints that is logged.
      http_target: Settings for a target that is called over HTTP.
      http_tokens: Whether IMDSv2's tokens are optional or required.
      iam: Whether the task's role is used for mounting, ENABLED or DISABLED.
      iam_auth: Whether clients sign in with IAM, REQUIRED or DISABLED.
      iam_database_authentication_enabled: Whether IAM principals can sign in.
      iam_instance_profile: The instance profile that gives the machine its role.
      iam_role: The role with which ECS registers tasks at a load balancer.
      iam_role_arn: The role that writes the logs.
      iam_roles: The roles that the cluster may use to reach other services.
      icmp_code: The ICMP code.
      icmp_type: The ICMP type.
      id: The ID.
      identifier: The server's name. The default is metadata.name.
      identity: The cluster as an issuer of tokens.
      idle_client_timeout: The seconds after which an idle client is cut off.
      idle_timeout: How long a connection may be idle, in seconds.
      idle_timeout_seconds: How long a connection may be idle.
      ignore_client_certificate_expiry: Whether expired certificates are accepted.
      ignore_failed_scaling_activities: Whether the wait for capacity goes on after a failed launch.
      ignore_public_acls: Whether public ACLs have no effect.
      image_config: Overrides of the image's entry point, command and folder.
      image_id: The machine image.
      image_scanning_configuration: Scanning of pushed images.
      image_tag_mutability: Whether a tag can be moved, such as MUTABLE or IMMUTABLE.
      image_tag_mutability_exclusion_filter: The tags that are exceptions to imageTagMutability.
      image_uri: The container image, in ECR.
      import_table: Data in S3 that a new table starts with.
      include_detail: Whether logs hold the events themselves, NONE or FULL.
      include_query_parameters: Whether logs hold query strings.
      index_document: The object that is served for a folder.
      infrastructure_optimization: When idle machines are removed.
      infrastructure_role_arn: The role with which ECS manages the machines.
      ingestion_role: The role that reads the backup.
      ingress: The rules for traffic that arrives.
      ingress_port_override: The port that the proxy listens on.
      input: Fixed JSON to send to the target.
      input_compression_type: GZIP, ZSTD or NONE.
      input_format: CSV, DYNAMODB_JSON or ION.
      input_format_options: Options for the format.
      input_path: The part of the event to send, as a JSONPath.
      input_paths: JSONPaths into the event, by the names that the template uses.
      input_template: What is sent, with <name> for each path.
      input_transformer: Makes what is sent from parts of the event.
      insecure_value: The value, where it is no secret.
      instance: The EC2 instance.
      instance_class: The server's class, such as db.t4g.micro.
      instance_generations: The generations to choose from, current or previous.
      instance_id: The instance.
      instance_initiated_shutdown_behavior: What a shutdown from inside does, stop or terminate.
      instance_interruption_behavior: What an interruption does, hibernate, stop or terminate.
      instance_launch_template: The settings of new machines.
      instance_lifecycle: Whether it is a spot or a scheduled instance.
      instance_maintenance_policy: How much of the capacity stays healthy while machines are replaced.
      instance_market_options: Spot capacity.
      instance_metadata_tags: Whether the metadata service gives the tags, enabled or disabled.
      instance_owner_id: The account that owns the instance.
      instance_refresh: Has an edit of the launch template replace the machines.
      instance_requirements: What an instance type must have, in place of naming one.
      instance_reuse_policy: Whether machines return to the warm pool.
      instance_state: The instance's state, such as running.
      instance_tenancy: Whether instances share hardware, default or dedicated.
      instance_type: The instance type, such as t3.micro.
      instance_types: The instance types to choose from.
      instance_warmup: The seconds until a new machine is in service.
      instance_warmup_period: The seconds before a new machine counts in the metrics.
      instances_distribution: The shares of On-Demand and Spot machines.
      insufficient_data_actions: What is told when the state becomes INSUFFICIENT_DATA.
      insufficient_data_health_status: What an alarm with too little data counts as.
      interface_type: The type of network interface.
      internal: Whether it has only private addresses.
      interval: The seconds between checks.
      invert_healthcheck: Whether passing counts as failing, and the reverse.
      invocation_connectivity_parameters: The way to a private API.
      invocation_endpoint: The HTTPS address.
      invocation_http_parameters: What is added to each request.
      invocation_rate_limit_per_second: The most requests a second.
      invoke_arn: The ARN with which API Gateway calls it.
      invoke_mode: How the response is sent, BUFFERED or RESPONSE_STREAM.
      invoked_via_function_url: Whether the permission covers only calls through the function's URL.
      iops: The provisioned operations a second.
      ip_address: The IP address.
      ip_address_type: Which versions of IP it uses, such as ipv4 or dualstack.
      ip_discovery: The version of IP that discovery gives to clients, ipv4 or ipv6.
      ip_family: The version of IP for pods and Services, ipv4 or ipv6.
      ip_protocol: The protocol, such as tcp, or -1 for all.
      ipam_pool_id: The IPAM pool to take the address from.
      ipam_pools: The IPAM pool to take its addresses from.
      ipc_mode: The containers' IPC namespace, host, task or none.
      ipv4: The IPv4 address.
      ipv4_address_count: How many secondary private addresses AWS assigns.
      ipv4_addresses: The private IPv4 addresses.
      ipv4_ipam_pool_id: The IPAM pool to take the IPv4 range from.
      ipv4_netmask_length: The size of the IPv4 range to take from the pool.
      ipv4_prefix_count: How many IPv4 prefixes AWS assigns.
      ipv4_prefixes: The IPv4 prefixes.
      ipv6: The IPv6 address.
      ipv6_address: The IPv6 address.
      ipv6_address_count: How many IPv6 addresses AWS assigns.
      ipv6_address_list: The IPv6 addresses, in order.
      ipv6_address_list_enabled: Whether ipv6AddressList is used in place of ipv6Addresses.
      ipv6_addresses: The IPv6 addresses.
      ipv6_allowed_for_dual_stack: Whether the function may send over IPv6.
      ipv6_association_id: The ID of the IPv6 range's association.
      ipv6_cidr_block: The IPv6 range, in CIDR notation.
      ipv6_cidr_block_association_id: The ID of the IPv6 range's association.
      ipv6_cidr_block_network_border_group: The group of zones that the IPv6 range is advertised from.
      ipv6_ipam_pool_id: The IPAM pool to take the IPv6 range from.
      ipv6_native: Whether the subnet has only IPv6.
      ipv6_netmask_length: The size of the IPv6 range to take from the pool.
      ipv6_prefix_count: How many IPv6 prefixes AWS assigns.
      ipv6_prefixes: The IPv6 prefixes.
      ipv6_support: Whether IPv6 is carried, enable or disable.
      is_enabled: Whether it can be used.
      is_value_secret: Whether the value is kept as a secret.
      issuer: The issuer of tokens.
      issuer_cert_authority: The authority that issues the certificates.
      job_attempts: How often the job is tried.
      job_definition: The job definition.
      job_name: The job's name.
      jwks_endpoint: The URL of the issuer's keys.
      jwt_validation: Lets through only requests with a valid token.
      kernel_id: The kernel image.
      key: The key.
      key_algorithm: The algorithm of the certificate's key, such as RSA_2048.
      key_arn: The KMS key.
      key_id: The KMS key that encrypts a SecureString.
      key_name: The name of the SSH key pair.
      key_pair_id: The key pair's ID.
      key_prefix: What the files' keys begin with.
      key_prefix_equals: What the key must begin with.
      key_schema: The attributes of the index's key.
      key_type: The type of key.
      key_usage: What the key is for, such as ENCRYPT_DECRYPT or SIGN_VERIFY.
      kinesis_parameters: Settings for a target in Kinesis.
      kinesis_target: Settings for a target in Kinesis.
      kms_data_key_reuse_period_seconds: How long a data key is used before KMS is asked again.
      kms_key: The KMS key that encrypts the data.
      kms_key_arn: The KMS key that encrypts the data.
      kms_key_id: The KMS key that encrypts the data.
      kms_key_identifier: The KMS key that encrypts the events.
      kms_master_key_id: The KMS key that encrypts the data.
      kubernetes_groups: The Kubernetes groups that the principal is in.
      kubernetes_network_config: The addresses of Kubernetes' Services.
      label: A label, for people.
      labels: The nodes' Kubernetes labels.
      lambda_failure_feedback_role_arn: The role that logs failed deliveries to functions.
      lambda_function: The functions that get events.
      lambda_function_arn: The function.
      lambda_managed_instances_capacity_provider_config: The capacity provider, and how it is used.
      lambda_multi_value_headers_enabled: Whether a function gets repeated headers as lists.
      lambda_success_feedback_role_arn: The role that logs successful deliveries to functions.
      lambda_success_feedback_sample_rate: The percentage of successful deliveries to functions that is logged.
      last_modification_date: When it was last changed.
      last_modified: When it was last changed.
      latency_routing_policy: Chooses the record whose region is quickest for the client.
      latest_version: The newest version.
      latitude: The latitude.
      launch_template: The launch template.
      launch_template_id: The launch template.
      launch_template_name: The launch template's name.
      launch_template_specification: The launch template and its version.
      launch_type: EC2, FARGATE or EXTERNAL.
      layers: The ARNs of layer versions.
      level: The lowest level to log.
      license_configuration_arn: The License Manager configuration.
      license_model: The engine's licence, such as license-included.
      license_specification: The License Manager configurations that apply.
      lifecycle_hook: Functions that are called during a deployment.
      lifecycle_policy: When files move between storage classes.
      lifecycle_stages: The stages at which the hook is called.
      lifecycle_transition: "When a machine is held: autoscaling:EC2_INSTANCE_LAUNCHING or autoscaling:EC2_INSTANCE_TERMINATING."
      linear_configuration: Settings for a deployment in equal steps.
      listener_arn: The listener.
      listener_endpoint: The address of SQL Server's Always On listener.
      load_balancer: The target groups that tasks join.
      load_balancer_arn: The load balancer.
      load_balancer_arns: The load balancers that send to it.
      load_balancer_type: The type, application, network or gateway.
      load_balancing_algorithm_type: How a target is picked, such as round_robin.
      load_balancing_anomaly_mitigation: Whether targets that misbehave get less traffic.
      load_balancing_cross_zone_enabled: Whether traffic crosses zones, true, false or use_load_balancer_configuration.
      local_gateway_id: The Outpost's local gateway to send to.
      local_ipv4_network_cidr: The IPv4 range at your end.
      local_ipv6_network_cidr: The IPv6 range at your end.
      local_mount_path: Where it is mounted, under /mnt/.
      local_secondary_index: Indexes with the table's partition key and another sort key.
      local_storage: Whether types with local disks are included, excluded or required.
      local_storage_types: The local disks to choose from, hdd or ssd.
      local_zone_group: The group of Local Zones that the resource is in.
      location_name: The location in the collection, or * for the default.
      log_config: What the bus logs.
      log_configuration: Where the logs go.
      log_delivery_configuration: Where the engine's logs go.
      log_destination: Where the logs go.
      log_destination_type: The type of destination, cloud-watch-logs, s3 or kinesis-data-firehose.
      log_driver: The log driver, such as awslogs.
      log_enabled: Whether the tunnel's activity is logged.
      log_format: The format of a log record.
      log_group: The log group.
      log_group_arn: The log group.
      log_group_class: STANDARD, INFREQUENT_ACCESS or DELIVERY.
      log_group_name: The log group.
      log_output_format: json or text.
      log_type: Which log, slow-log or engine-log.
      logging: Where sessions are logged, NONE, DEFAULT or OVERRIDE.
      logging_config: Where and how the function logs.
      longitude: The longitude.
      mac_address: The MAC address.
      main_route_table_id: The route table of subnets that have no other.
      maintenance_options: Automatic recovery.
      maintenance_window: The weekly time for maintenance, such as sun:05:00-sun:09:00.
      major_engine_version: The engine's major version.
      manage_master_user_password: Whether RDS makes the password and keeps it in Secrets Manager.
      managed_draining: Whether tasks are moved off a machine before it ends, ENABLED or DISABLED.
      managed_ebs_volume: The EBS disk that ECS makes.
      managed_instances_provider: Has ECS make the machines itself.
      managed_scaling: Has ECS set the size of the group.
      managed_storage_configuration: Encryption of the storage that ECS manages.
      managed_termination_protection: Whether machines with tasks are spared when the group shrinks, ENABLED or DISABLED.
      map_customer_owned_ip_on_launch: Whether new network interfaces get an address from your own pool.
      map_public_ip_on_launch: Whether new instances get a public IPv4 address.
      market_type: The way of buying, such as spot.
      master_password: The master user's password.
      master_user_secret: The secret in which RDS keeps the password.
      master_user_secret_kms_key_id: The KMS key that encrypts the password that RDS manages.
      master_username: The master user's name.
      matcher: The statuses that pass, such as 200-299.
      max: The most.
      max_age: How long a browser keeps the answer to a preflight, in seconds.
      max_age_seconds: How long a browser keeps the answer to a preflight.
      max_aggregation_interval: The longest time that one record covers, 60 or 600 seconds.
      max_allocated_storage: How far the storage may grow by itself, in GiB.
      max_capacity: The most capacity, in Aurora's units.
      max_capacity_breach_behavior: Whether a forecast may raise the group's maximum.
      max_capacity_buffer: How far above the forecast the maximum may go, as a percentage.
      max_entries: The most entries that the list can hold.
      max_group_prepared_capacity: The most machines in the group and its warm pool together.
      max_healthy_percentage: The most capacity during a replacement, as a percentage.
      max_instance_lifetime: The seconds after which a machine is replaced.
      max_message_size: The largest message, in bytes.
      max_parallel_nodes_repaired_count: The most nodes that are repaired at once.
      max_parallel_nodes_repaired_percentage: The largest share of nodes that is repaired at once.
      max_password_age: The days for which a password is valid.
      max_price: The highest price for an hour.
      max_read_request_units: The most read units a second.
      max_record_size_in_kib: The largest record, in KiB.
      max_session_duration: The longest session, in seconds.
      max_size: The most machines.
      max_spot_price_as_percentage_of_optimal_on_demand_price: The highest spot price, as a share of the best on-demand price.
      max_unavailable: The most nodes that are away at once.
      max_unavailable_percentage: The largest share of nodes that is away at once.
      max_unhealthy_node_threshold_count: The number of unhealthy nodes above which repairs stop.
      max_unhealthy_node_threshold_percentage: The share of unhealthy nodes above which repairs stop.
      max_write_request_units: The most write units a second.
      maximum_batching_window_in_seconds: How long records are gathered before a call.
      maximum_concurrency: The most calls at once.
      maximum_event_age_in_seconds: How old an event may be before it is dropped.
      maximum_pollers: The most pollers.
      maximum_record_age_in_seconds: How old a record may be before it is dropped.
      maximum_retry_attempts: How often a failure is tried again.
      maximum_scaling_step_size: The most machines added or removed at once.
      maximum_window_in_minutes: How late the call may be.
      measure_latency: Whether the check records latency.
      member_clusters: The nodes' IDs.
      memory: The task's memory, in MiB.
      memory_gib_per_vcpu: The least and the most memory for each vCPU.
      memory_mib: The least and the most memory.
      memory_size: The memory, in MB.
      message_body: The response's body.
      message_group_id: The message group, for a FIFO queue.
      message_retention_seconds: How long a message is kept.
      metadata: Keys, in lower case, and values to store with the object.
      metadata_options: How the instance metadata service may be used.
      metric: The metric.
      metric_aggregation_type: Minimum, Maximum or Average.
      metric_data_queries: The metrics, and expressions over them.
      metric_dimension: The metric's dimensions.
      metric_interval_lower_bound: Where the step begins, from the threshold.
      metric_interval_upper_bound: Where the step ends, from the threshold.
      metric_name: The metric's name.
      metric_query: Metrics and expressions over them, in place of one metric.
      metric_specification: The metrics that the forecast is made from.
      metric_stat: A metric and its statistic.
      metric_transformation: The metric that a match adds to.
      metrics: The groups of metrics, such as EventCount.
      metrics_config: Which metrics are published.
      metrics_granularity: How often metrics are sent, which is 1Minute.
      mfa: The serial number and present code of an MFA device.
      mfa_delete: Whether deleting a version needs MFA, Enabled or Disabled.
      min: The least.
      min_adjustment_magnitude: The fewest machines by which a percentage changes the group.
      min_capacity: The least capacity, in Aurora's units.
      min_elb_capacity: How many machines must be healthy in the load balancer before a creation ends.
      min_healthy_percentage: The least healthy capacity during a replacement, as a percentage.
      min_repair_wait_time_mins: How long to wait before a repair.
      min_size: The fewest machines.
      minimum_healthy_targets_count: The fewest healthy targets.
      minimum_healthy_targets_percentage: The smallest share of healthy targets.
      minimum_load_balancer_capacity: The capacity that is kept in reserve.
      minimum_password_length: The fewest characters.
      minimum_pollers: The fewest pollers.
      minimum_scaling_step_size: The fewest machines added or removed at once.
      minutes: The number of minutes.
      mixed_instances_policy: Several instance types, and the shares of On-Demand and Spot.
      mode: The mode.
      modified_at: When it was last changed.
      monitoring: Detailed monitoring.
      monitoring_interval: The seconds between samples of enhanced monitoring. 0 turns it off.
      monitoring_role_arn: The role that sends enhanced monitoring.
      multi_attach_enabled: Whether several instances can attach it at once.
      multi_az: Whether it has a standby in another availability zone.
      multi_az_enabled: Whether it spans availability zones.
      multi_region: Whether the key can be replicated to other regions.
      multicast_support: Whether multicast is carried, enable or disable.
      multivalue_answer_routing_policy: Whether the record is one of several that are answered together.
      mutual_authentication: How clients' certificates are checked.
      name: The name. At the top of the spec, the default is metadata.name.
      name_servers: The zone's name servers.
      namespace: The namespace.
      namespace_config: The namespace that the add-on is installed in.
      nat_gateway_id: The NAT gateway to send to.
      nchar_character_set_name: The national character set, for Oracle.
      nested_virtualization: Whether the instance can run virtual machines, enabled or disabled.
      network_bandwidth_gbps: The least and the most network bandwidth.
      network_border_group: The group of zones that the address is advertised from.
      network_card_index: The network card.
      network_configuration: The tasks' subnets and security groups.
      network_interface: The network interface.
      network_interface_count: The fewest and the most network interfaces.
      network_interface_id: The network interface.
      network_interface_ids: Its network interfaces.
      network_interfaces: The network interfaces.
      network_mode: The task's networking, such as awsvpc.
      network_performance_options: How bandwidth is shared between the network and EBS.
      network_type: Which versions of IP it uses.
      newer_noncurrent_versions: How many old versions are spared.
      no_device: Leaves out a disk that the image has.
      no_password_required: Whether the user needs no password.
      node_group_configuration: The placement and slots of each shard.
      node_group_id: The shard's ID.
      node_group_name: The group's name. The default is metadata.name.
      node_monitoring_condition: The node's condition that this applies to.
      node_pools: The built-in node pools, such as general-purpose.
      node_repair_config: Automatic repair of unhealthy nodes.
      node_repair_config_overrides: Other repairs for particular faults.
      node_role_arn: The nodes' role.
      node_type: The nodes' type, such as cache.t4g.micro.
      node_unhealthy_reason: The reason that this applies to.
      non_key_attributes: The other attributes that the index holds, for INCLUDE.
      noncurrent_days: How many days after a version is superseded it happens.
      noncurrent_version_expiration: When old versions expire.
      noncurrent_version_transition: When old versions move to another storage class.
      not_after: When the certificate expires.
      not_before: When the certificate becomes valid.
      notification_metadata: Text that is added to each message.
      notification_target_arn: The queue or topic that is told.
      notification_topic_arn: The topic that is told of events.
      ntp_servers: The time servers.
      num_cache_clusters: How many nodes there are, with the primary.
      num_cache_nodes: How many nodes there are.
      num_node_groups: How many shards there are.
      oauth: An OAuth client.
      oauth_http_parameters: What is added to each request for a token.
      object_lock_enabled: Whether objects can be locked against deletion.
      object_lock_legal_hold_status: Whether a legal hold keeps the object, ON or OFF.
      object_lock_mode: How strictly the object is kept, GOVERNANCE or COMPLIANCE.
      object_lock_retain_until_date: Until when the object is kept, as an RFC 3339 time.
      object_ownership: BucketOwnerEnforced, BucketOwnerPreferred or ObjectWriter.
      object_size_greater_than: The size that an object must exceed, in bytes.
      object_size_less_than: The size that an object must be under, in bytes.
      oidc: The OpenID Connect issuer.
      ok_actions: What is told when the state becomes OK.
      on_demand_allocation_strategy: How On-Demand types are chosen, prioritized or lowest-price.
      on_demand_base_capacity: The capacity that is always On-Demand.
      on_demand_max_price_percentage_over_lowest_price: How far above the cheapest type an on-demand price may be.
      on_demand_percentage_above_base_capacity: The On-Demand share of the rest, as a percentage.
      on_demand_throughput: The most reads and writes, where they are paid by request.
      on_deregistration: What happens to a leaving target's flows, rebalance or no_rebalance.
      on_failure: Where failed records go.
      on_unauthenticated_request: What happens to a user who is not signed in, authenticate, allow or deny.
      on_unhealthy: What happens to an unhealthy target's flows, rebalance or no_rebalance.
      operating_system_family: The operating system, such as LINUX.
      option: The options.
      option_group_description: A description, for people.
      option_group_name: The option group.
      option_name: The option.
      option_settings: The option's settings.
      options: More options.
      order: The action's place among the others, lowest first.
      ordered_placement_strategy: How tasks are spread over instances, most important first.
      origin: How the route was made.
      outpost_arn: The Outpost that it is on.
      outpost_arns: The Outpost.
      outpost_config: Settings for a control plane on an Outpost.
      outpost_mode: Whether the nodes share an Outpost.
      outside_ip_address_type: The type of the tunnels' outer addresses, such as PublicIpv4.
      override: Instance types to use in place of the template's.
      owner: The account that owns it.
      owner_alias: AWS's name for the owner.
      owner_gid: The owning group's ID.
      owner_id: The account that owns it.
      owner_uid: The owning user's ID.
      package_type: Zip or Image.
      parallelization_factor: How many batches of one shard are handled at once.
      parameter: The parameters that differ from the family's defaults.
      parameter_group_name: The parameter group.
      partition_date_source: Which time goes into the key, EventTime or DeliveryTime.
      partition_key: The partition key.
      partition_key_path: The JSONPath of the partition key in the event.
      partition_number: The partition of the placement group.
      partitioned_prefix: Puts the account, region, bucket and date into the key.
      password: The master user's password.
      password_data: The administrator's encrypted password, in base64.
      password_reuse_prevention: How many earlier passwords cannot be used again.
      passwords: One or two passwords.
      path: The path.
      path_parameter_values: The values of the path's wildcards.
      path_pattern: The paths to match.
      pattern: The filter pattern that log events must match.
      peer_owner_id: The account of the other VPC.
      peer_region: The region of the other VPC.
      peer_vpc_id: The other VPC.
      pending_confirmation: Whether the endpoint has yet to confirm.
      pending_period: How long the query must breach before the alarm, in seconds.
      pending_renewal: Whether a renewal is due.
      per_execution_environment_max_concurrency: The most calls at once in one environment.
      per_hour_partition: Whether files are grouped by hour, and not by day.
      per_request_timeout_seconds: How long a request may take.
      performance_insights_enabled: Whether Performance Insights is on.
      performance_insights_kms_key_id: The KMS key that encrypts Performance Insights' data.
      performance_insights_retention_period: How many days Performance Insights' data is kept.
      performance_mode: generalPurpose or maxIO.
      period: The length of a period, in seconds.
      permanent_restore: Whether an archived snapshot is restored for good.
      permission: FULL_CONTROL, READ or WRITE.
      permissions: The accounts that the document is shared with.
      permissions_boundary: The policy that limits what other policies can allow.
      pid_mode: The containers' process namespace, host or task.
      pipeline_parameter: The pipeline's parameters.
      pipeline_parameter_list: The pipeline's parameters.
      placement: Where instances are placed.
      placement_constraint: Which instances tasks may run on.
      placement_constraints: Which instances tasks may run on.
      placement_group: The placement group's name.
      placement_group_id: The placement group's ID.
      placement_partition_number: The partition of the placement group.
      placement_strategy: How tasks are spread over instances.
      platform: The push service, such as GCM or APNS.
      platform_credential: The push service's key.
      platform_principal: The certificate or the key's ID, where the push service needs one.
      platform_types: The operating systems that it runs on.
      platform_version: The version of AWS's platform that it runs on.
      pod_execution_role_arn: The role that starts the pods.
      pod_identity_association: The roles of the add-on's service accounts.
      point_in_time_recovery: Continuous backups.
      policy: The policy document.
      policy_arn: The managed policy.
      policy_document: The policy document.
      policy_id: The policy's ID.
      policy_name: The policy's name. The default is metadata.name.
      policy_scope: Whether the policy is for the account or for one resource.
      policy_type: SimpleScaling, StepScaling, TargetTrackingScaling or PredictiveScaling.
      poller_group_name: The group of mappings that share pollers.
      pool_state: The state of the warm pool's machines, Stopped, Running or Hibernated.
      port: The port.
      port_name: The name of a port in the task definition.
      posix_user: The user that every request is made as.
      predefined_load_metric_specification: One of AWS's metrics of load.
      predefined_metric_pair_specification: One of AWS's pairs of a load metric and a scaling metric.
      predefined_metric_specification: One of AWS's metrics.
      predefined_metric_type: The metric, such as ASGAverageCPUUtilization.
      predefined_scaling_metric_specification: One of AWS's metrics, to keep at the target.
      predictive_scaling_configuration: Scales ahead of the load that is forecast.
      preferences: How the machines are replaced.
      preferred_availability_zones: The zone of each Memcached node.
      preferred_backup_window: The daily time for backups, in UTC.
      preferred_cache_cluster_azs: The zone of each node, the primary's first.
      preferred_maintenance_window: The weekly time for maintenance, such as sun:05:00-sun:09:00.
      preferred_outpost_arn: The Outpost to make it on.
      prefix: What the keys begin with.
      prefix_list_id: The prefix list at the other end.
      preserve: Whether deletion leaves the software in the cluster.
      preserve_client_ip: Whether targets see the client's address.
      preserve_host_header: Whether targets get the Host header unchanged.
      preshared_key_storage: Where the keys are kept, Standard or SecretsManager.
      primary_availability_zone: The primary's zone.
      primary_endpoint_address: The primary's host name.
      primary_ipv6: Whether its first IPv6 address stays for good.
      primary_name_server: The name server in the zone's SOA record.
      primary_network_interface: An existing network interface to use as the first.
      primary_network_interface_id: The first network interface.
      primary_outpost_arn: The primary's Outpost.
      principal: Who is allowed, as an account, an ARN or a service's domain.
      principal_arn: The role or user.
      principal_org_id: The organization whose accounts are allowed.
      priority: The priority.
      private_dns: The private DNS name.
      private_dns_enabled: Whether the service's usual name resolves to the endpoint.
      private_dns_hostname_type_on_launch: What new instances are named after, ip-name or resource-name.
      private_dns_name: The private DNS name.
      private_dns_name_options: The instance's private host name and its records.
      private_dns_only_for_inbound_resolver_endpoint: Whether private DNS serves only queries from outside the VPC.
      private_dns_preference: Which domains get private hosted zones.
      private_dns_specified_domains: The domains that get private hosted zones.
      private_ip: The private IPv4 address.
      private_ip_address: The private IPv4 address.
      private_ip_address_count: How many private addresses AWS assigns.
      private_ip_addresses: The private IPv4 addresses.
      private_ip_list: The private IPv4 addresses, in order.
      private_ip_list_enabled: Whether privateIpList is used in place of privateIps.
      private_ips: The private IPv4 addresses.
      private_ips_count: How many secondary private addresses AWS assigns.
      private_ipv4_address: The private IPv4 address.
      private_key: The imported certificate's private key, in PEM.
      production_listener_rule: The listener rule that carries real traffic.
      projection_type: Which attributes the index holds, ALL, KEYS_ONLY or INCLUDE.
      promotion_tier: The order in which readers become the writer, lowest first.
      promql_criteria: A PromQL query, and how long it must hold.
      propagate_at_launch: Whether new machines get the tag too.
      propagate_tags: Whether tags are passed on, or for tasks, from where.
      propagating_vgws: The VPN gateways whose routes are added by themselves.
      propagation_default_route_table_id: The route table that attachments add their routes to by default.
      properties: The proxy's settings.
      protect_from_scale_in: Whether new machines are spared when the group shrinks.
      protection: What the file system is protected from.
      protocol: The protocol.
      protocol_version: What is spoken to targets, HTTP1, HTTP2 or GRPC.
      provider: The key that encrypts them.
      provisioned_poller_config: The fewest and the most pollers.
      provisioned_throughput_in_mibps: The throughput, in MiB a second, if it is provisioned.
      proxy_configuration: The task's App Mesh proxy.
      proxy_protocol_v2: Whether connections begin with a PROXY protocol header.
      ptr_record: The address's reverse DNS name.
      public_access_cidrs: The address ranges that may reach the public endpoint.
      public_dns: The public DNS name.
      public_ip: The public IPv4 address.
      public_ipv4_pool: The pool to take the address from.
      public_key: The public key, in OpenSSH's format.
      publicly_accessible: Whether it has a public address.
      publish: Whether each change publishes a version.
      publish_to: The alias-like version to publish to, such as LATEST_PUBLISHED.
      qualified_arn: The ARN of the newest version.
      qualified_invoke_arn: The ARN with which API Gateway calls the newest version.
      qualifier: The version or alias.
      query: The query.
      query_string: The query parameters to match.
      query_string_parameters: The query parameters to send.
      queue: The queues that get events.
      queue_arn: The queue.
      queue_url: The queue.
      queues: The Amazon MQ queue to read.
      ram_disk_id: The RAM disk image.
      range_key: The attribute that is the sort key.
      raw_message_delivery: Whether a message comes without SNS's envelope.
      read_capacity: Read units, where capacity is provisioned.
      read_units_per_second: Read units a second.
      reader_endpoint: The host name that spreads connections over the readers.
      reader_endpoint_address: The host name that spreads connections over the replicas.
      receive_wait_time_seconds: How long a receive waits for a message.
      records: The values.
      recovery_period: How long the query must be well before the alarm ends, in seconds.
      recovery_period_in_days: How far back the table can be restored.
      recovery_window_in_days: How long a deleted secret can be restored, from 7 to 30 days. 0 deletes it at once.
      recurrence: When it recurs, as a cron expression.
      redirect: Where the client is sent.
      redirect_all_requests_to: The host that every request is sent on to.
      redrive_allow_policy: Which queues may use this one for dead letters.
      redrive_policy: The dead-letter queue.
      redshift_target: Settings for a target in Redshift.
      reference_id: A reference for the task.
      reference_name: A name that goes into the check's caller reference.
      referenced_security_group_id: The security group at the other end.
      regex: The regular expression to look for.
      regex_values: The regular expressions to match.
      region: The region. The default is the provider's at the time of creation. It cannot change.
      region_name: The region.
      regional_nat_gateway_address: A regional gateway's addresses.
      regional_nat_gateway_auto_mode: Whether AWS chooses a regional gateway's zones and addresses.
      regional_nat_gateway_id: The regional NAT gateway to record.
      regions: The regions to check from.
      registry_arn: The Cloud Map service.
      registry_id: The account of the registry.
      release_version: The version of the nodes' image.
      remote_access: SSH access to the nodes.
      remote_access_security_group_id: The security group that lets SSH in.
      remote_ipv4_network_cidr: The IPv4 range at AWS's end.
      remote_ipv6_network_cidr: The IPv6 range at AWS's end.
      remote_network_config: The address ranges of hybrid nodes and their pods.
      remote_node_networks: The address ranges of hybrid nodes.
      remote_pod_networks: The address ranges of hybrid nodes' pods.
      renewal_eligibility: Whether ACM can renew it.
      renewal_status: The state of the renewal.
      renewal_status_reason: Why the renewal is in that state.
      renewal_summary: How ACM's renewal is going.
      repair_action: What is done to the node.
      replace: What a match is replaced with.
      replace_key_prefix_with: What takes the place of the key's prefix.
      replace_key_with: What takes the place of the key.
      replace_security_groups_on_destroy: Whether deletion first takes the function out of its security groups.
      replay_policy: Which archived messages are delivered again.
      replica: Copies in other regions.
      replica_availability_zones: The replicas' zones.
      replica_count: How many replicas the shard has.
      replica_kms_key_id: The key that encrypts the copies.
      replica_mode: Whether an Oracle or Db2 replica is mounted or open-read-only.
      replica_modifications: Whether changes to the metadata of copies are copied back.
      replica_outpost_arns: The replicas' Outposts.
      replicas: The server's replicas.
      replicas_per_node_group: How many replicas each shard has.
      replicate_source_db: The server that this one is a replica of.
      replication_configuration: The rules of replication.
      replication_group_id: The replication group's name.
      replication_overwrite: Whether a replication is kept from overwriting it, ENABLED or DISABLED.
      replication_source_identifier: The cluster or server that this one is a replica of.
      replication_time: Has AWS promise a time within which objects are copied.
      repository: The repository.
      repository_filter: The repositories that the rule is for.
      repository_url: The name to push and pull images by.
      request_interval: The seconds between checks, 10 or 30.
      requester: Options for the VPC that asks for the connection.
      requester_managed: Whether its service manages it.
      require_hibernate_support: Whether the type must be able to hibernate.
      require_lowercase_characters: Whether a password needs a lower-case letter.
      require_numbers: Whether a password needs a digit.
      require_symbols: Whether a password needs a symbol.
      require_tls: Whether clients must use TLS.
      require_uppercase_characters: Whether a password needs an upper-case letter.
      requires_compatibilities: Where the task must be able to run, such as FARGATE.
      reserved_concurrent_executions: The concurrency that is kept for the function, and is its limit.
      resolve_conflicts_on_create: What installing does about settings that exist, NONE or OVERWRITE.
      resolve_conflicts_on_update: What an update does about changed settings, NONE, OVERWRITE or PRESERVE.
      resource_arn: The resource.
      resource_configuration_arn: The VPC Lattice resource to connect to.
      resource_id: The server's ID, which no rename changes.
      resource_label: The load balancer and target group of a metric that counts requests.
      resource_parameters: The VPC Lattice resource to go through.
      resource_path: The path to ask for.
      resource_record_name: The record's name.
      resource_record_type: The record's type.
      resource_record_value: The record's value.
      resource_type: The type of resource that gets the tags.
      resources: The resources that it covers.
      response_streaming_invoke_arn: The ARN with which API Gateway streams its response.
      restore_backup_arn: The backup to start from.
      restore_date_time: The moment of the source table to start from.
      restore_source_name: The name of the table to start from.
      restore_source_table_arn: The ARN of the table to start from, which may be in another region.
      restore_time: The moment to start from.
      restore_to_latest_time: Whether to start from the source table's latest moment.
      restore_to_point_in_time: The database, and the moment of it, to start from.
      restore_to_time: The moment to start from.
      restore_type: The type of copy, full-copy or copy-on-write.
      restrict_public_buckets: Whether a public policy lets in only this account and AWS's services.
      retention_days: How long events are kept. 0 is for ever.
      retention_in_days: How long log events are kept. 0 is for ever.
      retention_period: How many days an execution's history is kept.
      retry_policy: How a failed delivery is tried again.
      return_data: Whether this is the result that counts.
      reuse_on_scale_in: Whether machines return to the warm pool when the group shrinks.
      revision: The revision's number.
      revision_id: The ID of the policy's revision.
      revoke_rules_on_delete: Whether deletion first revokes the group's rules.
      rewrite: What to look for, and its replacement.
      role: The IAM role.
      role_arn: The IAM role that AWS assumes for this.
      rollback: Whether a failed deployment is rolled back.
      root_block_device: The boot disk.
      root_directory: The folder of the file system to mount.
      rotation_period_in_days: The time between rotations.
      route_table_id: The route table.
      route_table_ids: The route tables that get a route to it.
      routing_config: The share of calls that goes to another version.
      routing_control_arn: The routing control that the check follows.
      routing_http_request_x_amzn_mtls_clientcert_header_name: Another name for the header with the client's certificate.
      routing_http_request_x_amzn_mtls_clientcert_issuer_header_name: Another name for the header with the issuer of the client's certificate.
      routing_http_request_x_amzn_mtls_clientcert_leaf_header_name: Another name for the header with the client's leaf certificate.
      routing_http_request_x_amzn_mtls_clientcert_serial_number_header_name: Another name for the header with the certificate's serial number.
      routing_http_request_x_amzn_mtls_clientcert_subject_header_name: Another name for the header with the certificate's subject.
      routing_http_request_x_amzn_mtls_clientcert_validity_header_name: Another name for the header with the certificate's dates.
      routing_http_request_x_amzn_tls_cipher_suite_header_name: Another name for the header with the TLS cipher.
      routing_http_request_x_amzn_tls_version_header_name: Another name for the header with the TLS version.
      routing_http_response_access_control_allow_credentials_header_value: Responses' Access-Control-Allow-Credentials.
      routing_http_response_access_control_allow_headers_header_value: Responses' Access-Control-Allow-Headers.
      routing_http_response_access_control_allow_methods_header_value: Responses' Access-Control-Allow-Methods.
      routing_http_response_access_control_allow_origin_header_value: Responses' Access-Control-Allow-Origin.
      routing_http_response_access_control_expose_headers_header_value: Responses' Access-Control-Expose-Headers.
      routing_http_response_access_control_max_age_header_value: Responses' Access-Control-Max-Age.
      routing_http_response_content_security_policy_header_value: Responses' Content-Security-Policy.
      routing_http_response_server_enabled: Whether responses have a Server header.
      routing_http_response_strict_transport_security_header_value: Responses' Strict-Transport-Security.
      routing_http_response_x_content_type_options_header_value: Responses' X-Content-Type-Options.
      routing_http_response_x_frame_options_header_value: Responses' X-Frame-Options.
      routing_rule: The rules for redirects.
      rule: The rule.
      rule_no: The rule's number. Lower ones are tried first.
      run_command_targets: The instances that a command runs on.
      runtime: The runtime, such as python3.13.
      runtime_platform: The operating system and architecture.
      s3_bucket: The bucket that holds the code.
      s3_bucket_encryption_enabled: Whether the bucket must be encrypted.
      s3_bucket_name: The bucket.
      s3_bucket_source: Where the data is.
      s3_import: A MySQL backup in S3 to start from.
      s3_key: The key of the code's archive.
      s3_key_prefix: What the logs' keys begin with.
      s3_object_version: The version of the code's archive.
      s3files_volume_configuration: Settings for a volume in S3 Files.
      sagemaker_pipeline_parameters: Settings for a target that is a SageMaker pipeline.
      sagemaker_pipeline_target: Settings for a target that is a SageMaker pipeline.
      scale_in_after: The seconds for which a machine may be idle.
      scale_in_protected_instances: What happens to protected machines, Refresh, Ignore or Wait.
      scaling_adjustment: The size of the change.
      scaling_config: The fewest, the desired and the most nodes.
      scaling_configuration: How an Aurora Serverless v1 cluster scales.
      scan_on_push: Whether each pushed image is scanned.
      schedule: When the window opens, as rate(...) or cron(...).
      schedule_expression: When it fires, as rate(...) or cron(...).
      schedule_expression_timezone: The time zone of the schedule.
      schedule_offset: How many days after the schedule's date the window opens.
      schedule_timezone: The time zone of the schedule.
      scheduled_action_name: The schedule's name. The default is metadata.name.
      scheduling_buffer_time: How many seconds ahead of the forecast machines start.
      scheduling_strategy: REPLICA, or DAEMON for one task on each instance.
      schema_registry_config: The registry of the records' schemas.
      schema_registry_uri: The registry's ARN or URL.
      schema_validation_config: Which parts of a record are checked.
      schema_version: The version of the document's format.
      scope: The scope.
      search_string: Text that the start of the response must hold.
      secondary_allocation_ids: More Elastic IP addresses.
      secondary_gids: The IDs of more groups.
      secondary_interfaces: The interfaces in secondary networks.
      secondary_ips_auto_assigned_per_subnet: How many more addresses it takes in each subnet.
      secondary_network_interface: The interfaces in secondary networks.
      secondary_private_ip_address_count: How many more private addresses AWS assigns.
      secondary_private_ip_addresses: More private IPv4 addresses.
      secondary_private_ips: More private IPv4 addresses.
      secondary_subnet_id: The secondary subnet.
      seconds_before_timeout: How long to look for a quiet moment to scale in.
      seconds_until_auto_pause: How long it is idle before it pauses.
      secret_arn: The secret's ARN.
      secret_binary: The value, in base64.
      secret_id: The secret.
      secret_option: The log driver's secret options.
      secret_status: The secret's state.
      secret_string: The value.
      secrets_manager_arn: The secret with the database's credentials.
      security_group_id: The security group.
      security_group_ids: The security groups.
      security_group_names: The security groups, by name.
      security_group_referencing_support: Whether rules may name security groups of attached VPCs, enable or disable.
      security_group_rule_id: The rule's ID.
      security_groups: The security groups.
      selector: The pods that the profile is for.
      self_managed_event_source: The brokers of a Kafka cluster of your own.
      self_managed_kafka_event_source_config: Settings for a Kafka cluster of your own.
      server_side_encryption: Encryption at rest.
      serverlessv2_scaling_configuration: The least and the most capacity of serverless instances.
      service: The ports that are offered to other services.
      service_account: The Kubernetes service account.
      service_account_role_arn: The role of the add-on's service account.
      service_connect_configuration: How the service finds others, and is found, through Service Connect.
      service_connect_defaults: The default namespace for Service Connect.
      service_ipv4_cidr: The IPv4 range of Kubernetes' Services.
      service_linked_role_arn: The role with which the group calls other services.
      service_name: The service's name.
      service_network_arn: The VPC Lattice service network to connect to.
      service_region: The service's region, if it is another.
      service_registries: The Cloud Map service that tasks join.
      session_cookie_name: The name of the session's cookie.
      session_timeout: The longest session, in seconds.
      set_identifier: Tells apart records of one name and type that have a routing policy.
      setting: The cluster's settings, such as containerInsights.
      shard_count: The number of shards of a provisioned stream.
      shard_level_metrics: The metrics to keep for each shard.
      shared_accounts: The accounts that may restore it. The value all makes it public.
      signature_version: How messages are signed, 1 for SHA-1 or 2 for SHA-256.
      signing_job_arn: The job that signed the code.
      signing_profile_version_arn: The profile that signed the code.
      simple_prefix: Puts only the prefix and the time into the key.
      size: The size, in GiB.
      size_in_gb: The size, in GiB.
      size_in_gib: The size, in GiB.
      skip_final_snapshot: Whether deletion takes no snapshot. Otherwise it needs finalSnapshotIdentifier.
      skip_matching: Whether machines that are already as wanted are kept.
      slots: The shard's range of key slots.
      slow_start: How long a new target takes to reach its full share, in seconds.
      snap_start: Starts the function from a snapshot.
      snapshot_arns: Redis snapshot files in S3 to start from.
      snapshot_id: The snapshot to start from.
      snapshot_identifier: The snapshot to start from.
      snapshot_name: The snapshot to start from.
      snapshot_retention_limit: How many days snapshots are kept.
      snapshot_window: The daily time for snapshots, in UTC.
      sns_topic: The topic.
      source: The event's source.
      source_access_configuration: The credentials and network for reaching the source.
      source_account: The account that the caller must act for.
      source_arn: The resource that the caller must act for.
      source_cluster_identifier: The cluster to start from.
      source_cluster_resource_id: The resource ID of the cluster to start from.
      source_code_hash: Any text. A change of it deploys the code again.
      source_code_size: The size of the code's archive, in bytes.
      source_db_instance_automated_backups_arn: The automated backups to start from.
      source_db_instance_identifier: The server to start from.
      source_dbi_resource_id: The resource ID of the server to start from.
      source_dest_check: Whether traffic that is neither from nor to it is dropped.
      source_engine: The engine that made the backup.
      source_engine_version: The version that made the backup.
      source_ids: The names of the sources. The default is all.
      source_ip: The clients' address ranges to match.
      source_kms_key_arn: The KMS key that encrypts the code's archive.
      source_region: The region of an encrypted replica's source.
      source_security_group_ids: The security groups that may connect.
      source_selection_criteria: Which further objects are copied.
      source_type: The type of source, such as db-instance.
      spot_allocation_strategy: How Spot pools are chosen, such as price-capacity-optimized.
      spot_instance_pools: How many of the cheapest Spot pools are used.
      spot_instance_request_id: The spot request.
      spot_instance_type: The type of request, one-time or persistent.
      spot_max_price: The most to pay for a Spot machine, by the hour.
      spot_max_price_percentage_over_lowest_price: How far above the cheapest type a spot price may be.
      spot_options: Options for spot capacity.
      spread_domain: Reserved by AWS.
      sql: The statement to run.
      sqs_failure_feedback_role_arn: The role that logs failed deliveries to queues.
      sqs_managed_sse_enabled: Whether SQS encrypts messages with a key of its own.
      sqs_parameters: Settings for a target in SQS.
      sqs_success_feedback_role_arn: The role that logs successful deliveries to queues.
      sqs_success_feedback_sample_rate: The percentage of successful deliveries to queues that is logged.
      sqs_target: Settings for a target in SQS.
      sse_algorithm: AES256, aws:kms or aws:kms:dsse.
      sse_kms_encrypted_objects: Whether objects that KMS encrypts are copied.
      ssl_policy: The TLS versions and ciphers that are allowed.
      standby_instances: What happens to machines on standby, Terminate, Ignore or Wait.
      start_date: When it starts, as an RFC 3339 time.
      start_time: When it begins, in RFC 3339 and UTC.
      starting_position: Where in the stream to start, such as LATEST.
      starting_position_timestamp: The moment to start at, for AT_TIMESTAMP.
      stat: The statistic, such as Average or p99.
      state: The state.
      state_transition_reason: Why it is in its state.
      statement_id: The statement's ID. The default is metadata.name.
      statement_name: A name for the statement.
      static_routes_only: Whether routes are static, for a device without BGP.
      statistic: SampleCount, Average, Sum, Minimum or Maximum.
      status: The status.
      status_code: The response's status.
      step_adjustment: The changes, by how far the metric is past the alarm's threshold.
      step_bake_time_in_minutes: The wait between steps.
      step_percent: The share of traffic that moves in each step.
      stickiness: Sends a client to the same target each time.
      stop_instance_before_detaching: Whether a deletion stops the machine first.
      storage_class: The storage class.
      storage_config: EKS Auto Mode's storage.
      storage_configuration: The machines' disks.
      storage_encrypted: Whether the storage is encrypted.
      storage_size_gib: The size, in GiB.
      storage_throughput: The storage's throughput, in MiB a second.
      storage_tier: Where it is kept, standard or archive.
      storage_type: The type of storage, such as gp3.
      strategy: ROLLING, BLUE_GREEN, LINEAR or CANARY.
      stream_arn: The ARN of the table's stream.
      stream_enabled: Whether changes go to a stream.
      stream_label: The time that names the table's stream.
      stream_mode: PROVISIONED or ON_DEMAND.
      stream_mode_details: How the stream's capacity is set.
      stream_view_type: What the stream's records hold, such as NEW_AND_OLD_IMAGES.
      subdivision: The code of a state or province.
      subject_alternative_names: More domain names for the certificate.
      subnet_configuration: The endpoint's address in each subnet.
      subnet_group_name: The subnet group.
      subnet_id: The subnet.
      subnet_ids: The subnets.
      subnet_mapping: The subnets, each with a fixed address.
      subnets: The subnets.
      subscription_role_arn: The role with which SNS writes to Firehose.
      success_feedback_role_arn: The role that logs successful deliveries.
      success_feedback_sample_rate: The percentage of successful deliveries to log.
      suffix: The name of the object in each folder, such as index.html.
      support_type: STANDARD or EXTENDED.
      supported_network_types: The versions of IP that the subnets allow.
      suspended_processes: What the group does not do, such as AZRebalance.
      system_log_level: The lowest level of Lambda's own logs to keep.
      table_class: STANDARD or STANDARD_INFREQUENT_ACCESS.
      tag: A tag that objects must have.
      tag_specifications: Tags for what is launched.
      tags: Tags, beside the object's labels. They win over a label with the same key.
      tags_all: All of its tags, with the provider's defaults.
      taint: The nodes' Kubernetes taints.
      target: What is called.
      target_arn: The queue or topic.
      target_bucket: The bucket that gets the logs.
      target_capacity: The share of the machines' capacity to use, from 1 to 100.
      target_connection_network_type: IPV4 or IPV6, between the proxy and the database.
      target_control_port: The port of the agent that limits a target's concurrent requests.
      target_failover: What a gateway load balancer does with the flows of a target that goes.
      target_grant: Who may read the logs.
      target_group: The target groups, with their weights.
      target_group_arn: The target group.
      target_group_arns: The target groups that the machines join.
      target_group_health: How few healthy targets make the group unhealthy.
      target_health_state: What happens to the connections of an unhealthy target.
      target_id: The target's ID within the rule. The default is metadata.name.
      target_key_arn: The key's ARN.
      target_key_id: The key.
      target_object_key_format: How the logs' keys are laid out.
      target_prefix: What the logs' keys begin with.
      target_role_arn: A role that the first role then assumes, such as one in another account.
      target_tracking_configuration: Keeps a metric at a target.
      target_type: What the targets are, instance, ip, lambda or alb.
      target_value: The value to keep the metric at.
      task_count: How many tasks to start.
      task_definition: The task definition to run.
      task_definition_arn: The task definition to run.
      task_role_arn: The role of the containers themselves.
      tcp_established_timeout: The seconds for an established TCP connection.
      tcp_idle_timeout_seconds: How long a TCP connection may be idle.
      temporary_restore_days: For how many days an archived snapshot is restored.
      tenancy: Whether it shares hardware, default, dedicated or host.
      tenancy_config: Keeps the calls of different tenants apart.
      tenant_isolation_mode: How tenants are kept apart, such as PER_TENANT.
      termination_policies: Which machines go first when the group shrinks, such as OldestInstance.
      test_listener_rule: The listener rule that carries test traffic.
      test_traffic_rules: Which requests go to the new version during a deployment.
      threads_per_core: The threads of each core.
      threshold: The value that the statistic is compared with.
      threshold_metric_id: The ID of the anomaly band that serves as the threshold.
      throughput: The throughput, in MiB a second.
      throughput_mode: bursting, provisioned or elastic.
      thumbprint_list: The SHA-1 fingerprints of the issuer's certificates.
      tier: Standard, Advanced or Intelligent-Tiering.
      time: The time allowed.
      time_zone: The time zone of the recurrence, such as Europe/Paris.
      timeout: The timeout, in seconds.
      timeout_action: What happens if no quiet moment is found.
      timezone: The time zone, for SQL Server.
      tls: Encryption between services.
      to_port: The last port, or the ICMP code.
      token: The token that allows object locks on a bucket that exists.
      token_endpoint: The provider's token URL.
      topic: The topics that get events.
      topic_arn: The topic.
      topics: The Kafka topics to read.
      total_local_storage_gb: The least and the most local storage.
      tracing_config: Tracing with X-Ray.
      traffic_type: Which traffic is recorded, ACCEPT, REJECT or ALL.
      transform: How the request's host or URL is rewritten.
      transit_encryption: Whether the mount uses TLS, ENABLED or DISABLED.
      transit_encryption_enabled: Whether connections use TLS.
      transit_encryption_mode: Whether TLS is preferred or required.
      transit_encryption_port: The port for encrypted traffic.
      transit_gateway_attachment_id: The transit gateway attachment.
      transit_gateway_cidr_blocks: The gateway's own address ranges.
      transit_gateway_default_route_table_association: Whether it uses the gateway's default route table.
      transit_gateway_default_route_table_propagation: Whether its routes go into the gateway's default route table.
      transit_gateway_id: The transit gateway.
      transit_gateway_route_table_id: The transit gateway's route table.
      transition: When objects move to another storage class.
      transition_default_minimum_object_size: Which small objects are left out of transitions.
      transition_to_archive: When unused files are archived, such as AFTER_90_DAYS.
      transition_to_ia: When unused files move to Infrequent Access, such as AFTER_30_DAYS.
      transition_to_primary_storage_class: When files move back, which is AFTER_1_ACCESS.
      transport_transit_gateway_attachment_id: The Direct Connect attachment that carries a private VPN.
      treat_missing_data: What a period with no data counts as.
      triggers: Any values. A change of them updates the check from its alarm.
      trust_store_arn: The authorities that clients' certificates must come from.
      ttl: The time to live.
      tumbling_window_in_seconds: The length of the windows that a stream's records are grouped in.
      tunnel1_dpd_timeout_action: What the first tunnel does when its peer is silent, clear, none or restart.
      tunnel1_dpd_timeout_seconds: The seconds after which the first tunnel's peer counts as silent.
      tunnel1_enable_tunnel_lifecycle_control: Whether you choose when the first tunnel's endpoint is replaced.
      tunnel1_ike_versions: The versions of IKE that the first tunnel allows.
      tunnel1_inside_cidr: The /30 range inside the first tunnel.
      tunnel1_inside_ipv6_cidr: The /126 range inside the first tunnel.
      tunnel1_log_options: The first tunnel's logs.
      tunnel1_phase1_dh_group_numbers: The first tunnel's Diffie-Hellman groups in phase 1.
      tunnel1_phase1_encryption_algorithms: The first tunnel's ciphers in phase 1.
      tunnel1_phase1_integrity_algorithms: The first tunnel's integrity algorithms in phase 1.
      tunnel1_phase1_lifetime_seconds: The seconds that the first tunnel's phase 1 lasts.
      tunnel1_phase2_dh_group_numbers: The first tunnel's Diffie-Hellman groups in phase 2.
      tunnel1_phase2_encryption_algorithms: The first tunnel's ciphers in phase 2.
      tunnel1_phase2_integrity_algorithms: The first tunnel's integrity algorithms in phase 2.
      tunnel1_phase2_lifetime_seconds: The seconds that the first tunnel's phase 2 lasts.
      tunnel1_preshared_key: The first tunnel's pre-shared key.
      tunnel1_rekey_fuzz_percentage: How much of the first tunnel's rekey margin is random, as a percentage.
      tunnel1_rekey_margin_time_seconds: How many seconds before they expire the first tunnel's keys are renewed.
      tunnel1_replay_window_size: The packets in the first tunnel's replay window.
      tunnel1_startup_action: Whether AWS waits for your end of the first tunnel or begins, add or start.
      tunnel2_dpd_timeout_action: What the second tunnel does when its peer is silent, clear, none or restart.
      tunnel2_dpd_timeout_seconds: The seconds after which the second tunnel's peer counts as silent.
      tunnel2_enable_tunnel_lifecycle_control: Whether you choose when the second tunnel's endpoint is replaced.
      tunnel2_ike_versions: The versions of IKE that the second tunnel allows.
      tunnel2_inside_cidr: The /30 range inside the second tunnel.
      tunnel2_inside_ipv6_cidr: The /126 range inside the second tunnel.
      tunnel2_log_options: The second tunnel's logs.
      tunnel2_phase1_dh_group_numbers: The second tunnel's Diffie-Hellman groups in phase 1.
      tunnel2_phase1_encryption_algorithms: The second tunnel's ciphers in phase 1.
      tunnel2_phase1_integrity_algorithms: The second tunnel's integrity algorithms in phase 1.
      tunnel2_phase1_lifetime_seconds: The seconds that the second tunnel's phase 1 lasts.
      tunnel2_phase2_dh_group_numbers: The second tunnel's Diffie-Hellman groups in phase 2.
      tunnel2_phase2_encryption_algorithms: The second tunnel's ciphers in phase 2.
      tunnel2_phase2_integrity_algorithms: The second tunnel's integrity algorithms in phase 2.
      tunnel2_phase2_lifetime_seconds: The seconds that the second tunnel's phase 2 lasts.
      tunnel2_preshared_key: The second tunnel's pre-shared key.
      tunnel2_rekey_fuzz_percentage: How much of the second tunnel's rekey margin is random, as a percentage.
      tunnel2_rekey_margin_time_seconds: How many seconds before they expire the second tunnel's keys are renewed.
      tunnel2_replay_window_size: The packets in the second tunnel's replay window.
      tunnel2_startup_action: Whether AWS waits for your end of the second tunnel or begins, add or start.
      tunnel_bandwidth: The tunnels' bandwidth, standard or large.
      tunnel_inside_ip_version: What the tunnels carry, ipv4 or ipv6.
      type: The type.
      udp_stream_timeout: The seconds for a UDP flow with several exchanges.
      udp_timeout: The seconds for any other UDP flow.
      uid: The user's ID.
      unhealthy_draining_interval: How long an unhealthy target keeps its connections, in seconds.
      unhealthy_state_routing: When traffic goes to every target, healthy or not.
      unhealthy_threshold: How many failures in a row make a target unhealthy.
      unique_id: The ID that AWS gave it.
      unit: The unit.
      update_config: How many nodes an update takes away at once.
      update_default_version: Whether each new version becomes the default.
      update_strategy: Whether new nodes start before old ones go, DEFAULT or MINIMAL.
      updated_at: When it was last changed.
      upgrade_policy: Whether the cluster enters extended support.
      upgrade_rollout_order: Its turn in automatic upgrades.
      upgrade_storage_config: Whether a new replica gets the newest layout of storage.
      uri: The URI.
      url: The URL.
      url_id: The ID in the URL.
      url_rewrite_config: How the URL is rewritten.
      use_latest_restorable_time: Whether to start from the latest moment.
      user: The IAM user.
      user_data: The script or cloud-init document for the first boot.
      user_data_base64: The same, in base64.
      user_data_replace_on_change: Whether a change of user data needs a new instance.
      user_group_ids: The group of users that may connect.
      user_id: The user's ID. The default is metadata.name.
      user_info_endpoint: The provider's user info URL.
      user_name: The user's name.
      user_pool_arn: The Cognito user pool.
      user_pool_client_id: The user pool's client.
      user_pool_domain: The user pool's domain.
      username: The master user's name.
      uuid: The mapping's ID.
      valid_until: When the request ends, as an RFC 3339 time.
      validation_domain: The domain that gets the email.
      validation_emails: The addresses that were asked to validate it.
      validation_method: How ownership of the domain is shown, DNS or EMAIL.
      validation_option: Which domain gets the email that validates a name.
      value: The value.
      value_from: The ARN of the secret or parameter.
      values: The values.
      variables: The variables, by name.
      vcpu_count: The fewest and the most vCPUs.
      version: The version.
      version_id: The version's ID.
      version_name: A name for this version of the document.
      version_stages: The labels of this version, such as AWSCURRENT.
      versioning_configuration: Whether versioning is Enabled or Suspended.
      virtual_name: The instance store's name for the disk, such as ephemeral0.
      visibility_timeout_seconds: How long a received message is hidden from others.
      volume: The volumes that containers can mount.
      volume_configuration: A volume that is made for each task.
      volume_id: The EBS volume.
      volume_initialization_rate: How fast the volume is filled from its snapshot, in MiB a second.
      volume_size: The size, in GiB.
      volume_tags: Tags for the instance's disks.
      volume_type: The type of disk, such as gp3.
      vpc: The VPCs that see the zone, which makes it private.
      vpc_config: The subnets and security groups that it uses.
      vpc_endpoint_id: The VPC endpoint to send to.
      vpc_endpoint_type: Gateway, Interface or another type of endpoint.
      vpc_id: The VPC.
      vpc_lattice_configurations: The VPC Lattice target groups that tasks join.
      vpc_owner_id: The account that owns the VPC.
      vpc_peering_connection_id: The peering connection to send to.
      vpc_region: The VPC's region.
      vpc_security_group_ids: The security groups.
      vpc_security_group_memberships: The security groups that the option is for.
      vpc_subnet_ids: The subnets.
      vpc_zone_identifier: The subnets that machines start in.
      vpn_concentrator_id: The VPN concentrator at AWS's end.
      vpn_ecmp_support: Whether traffic is spread over equal VPN routes, enable or disable.
      vpn_gateway_id: The VPC's end of the VPN.
      wait_for_capacity_timeout: How long a change waits for healthy machines, such as 10m. With 0 it does not.
      wait_for_elb_capacity: Exactly how many machines must be healthy in the load balancer before a change ends.
      wait_for_steady_state: Whether a change waits for the deployment to end.
      warm_pool: Machines that are prepared before they are needed.
      warm_throughput: The reads and writes that it is ready for at once.
      website_domain: The domain of the website's endpoint, for alias records.
      website_endpoint: The website's host name.
      website_redirect: Where a website sends requests for this object.
      weight: Its share, relative to the others.
      weighted_capacity: The capacity that one such machine counts for.
      weighted_routing_policy: Gives the record a share of the answers.
      with_event: Whether an event is sent when the statement ends.
      working_directory: The working folder.
      write_capacity: Write units, where capacity is provisioned.
      write_units_per_second: Write units a second.
      writer: Whether it is the cluster's writer.
      xff_header_processing_mode: What is done with X-Forwarded-For, append, preserve or remove.
      xks_key_id: The key's ID in an external key store.
      years: The number of years.
      zonal_shift_config: Whether traffic can be moved away from an impaired zone.
      zone_id: The hosted zone.
