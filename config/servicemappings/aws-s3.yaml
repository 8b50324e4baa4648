apiVersion: pontoon.dev/v1alpha1
kind: ServiceMapping
metadata:
  name: s3.aws
spec:
  service: aws-s3
  group: s3.aws.pontoon.dev
  provider: {name: aws}
  resources:
    - kind: S3Bucket
      type: aws_s3_bucket
      description: A bucket. Its policy, versioning and other settings are objects of their own.
      # A bucket's name is the same in every region.
      <<: &byBucket
        id: "{{account}}/{{bucket}}"
        import: "{{bucket}}"
      fields:
        bucket: {from: name, description: The bucket's name. The default is metadata.name.}
        bucket_prefix: {omit: true}
        acceleration_status: {omit: true}
        acl: {omit: true}
        cors_rule: {omit: true}
        grant: {omit: true}
        lifecycle_rule: {omit: true}
        logging: {omit: true}
        object_lock_configuration: {omit: true}
        policy: {omit: true}
        replication_configuration: {omit: true}
        request_payer: {omit: true}
        server_side_encryption_configuration: {omit: true}
        versioning: {omit: true}
        website: {omit: true}
        website_domain: {omit: true}
        website_endpoint: {omit: true}

    - kind: S3BucketPolicy
      type: aws_s3_bucket_policy
      description: A bucket's policy.
      <<: *byBucket
      fields:
        bucket: &bucket {ref: {kind: S3Bucket}}

    - kind: S3BucketVersioning
      type: aws_s3_bucket_versioning
      description: Whether a bucket keeps old versions. Deleting it suspends versioning.
      <<: *byBucket
      fields:
        bucket: *bucket
        expected_bucket_owner: {omit: true}
        mfa: {secret: true, local: true}

    - kind: S3BucketEncryption
      type: aws_s3_bucket_server_side_encryption_configuration
      description: A bucket's default encryption.
      <<: *byBucket
      fields:
        bucket: *bucket
        expected_bucket_owner: {omit: true}
        rule.apply_server_side_encryption_by_default.kms_master_key_id: &key {name: kmsKeyRef, ref: {kind: KMSKey, attribute: arn}}

    - kind: S3BucketPublicAccessBlock
      type: aws_s3_bucket_public_access_block
      description: Keeps a bucket from being made public.
      <<: *byBucket
      fields:
        bucket: *bucket

    - kind: S3BucketLifecycle
      type: aws_s3_bucket_lifecycle_configuration
      description: When a bucket's objects move or expire.
      <<: *byBucket
      fields:
        bucket: *bucket
        expected_bucket_owner: {omit: true}

    - kind: S3BucketCORS
      type: aws_s3_bucket_cors_configuration
      description: Which web origins may use a bucket.
      <<: *byBucket
      fields:
        bucket: *bucket
        expected_bucket_owner: {omit: true}

    - kind: S3BucketLogging
      type: aws_s3_bucket_logging
      description: Where a bucket's access logs go.
      <<: *byBucket
      fields:
        bucket: *bucket
        expected_bucket_owner: {omit: true}
        target_bucket: {ref: {kind: S3Bucket}}

    - kind: S3BucketNotification
      type: aws_s3_bucket_notification
      description: Where all of a bucket's events go.
      <<: *byBucket
      fields:
        bucket: *bucket
        queue.queue_arn: {name: queueRef, ref: {kind: SQSQueue, attribute: arn}}
        topic.topic_arn: {name: topicRef, ref: {kind: SNSTopic, attribute: arn}}
        lambda_function.lambda_function_arn: {name: functionRef, ref: {kind: LambdaFunction, attribute: arn}}

    - kind: S3BucketOwnershipControls
      type: aws_s3_bucket_ownership_controls
      description: Who owns a bucket's objects.
      <<: *byBucket
      fields:
        bucket: *bucket

    - kind: S3BucketWebsite
      type: aws_s3_bucket_website_configuration
      description: Serves a bucket as a website.
      <<: *byBucket
      fields:
        bucket: *bucket
        expected_bucket_owner: {omit: true}
        routing_rules: {omit: true}

    - kind: S3Object
      type: aws_s3_object
      description: A small object, whose content is in the spec.
      id: "{{account}}/{{bucket}}/{{=key}}"
      importByIdentity: true
      fields:
        bucket: *bucket
        key: {from: name}
        content: {unreadable: true}
        content_base64: {unreadable: true}
        acl: {unreadable: true}
        # It would read the controller's disk.
        source: {omit: true}
        source_hash: {omit: true}
        etag: {omit: true}
        override_provider: {omit: true}
        force_destroy: {local: true, description: Whether deletion overrides a legal hold or a governance lock.}

    - kind: S3BucketReplication
      type: aws_s3_bucket_replication_configuration
      description: Copies a bucket's new objects to other buckets. All of them need versioning.
      <<: *byBucket
      fields:
        bucket: *bucket
        role: {ref: {kind: IAMRole, attribute: arn}}
        rule.destination.bucket: {ref: {kind: S3Bucket, attribute: arn}}
        rule.destination.encryption_configuration.replica_kms_key_id: *key
        token: {local: true}
        rule.destination: {description: The bucket that gets the copies.}
        rule.destination.metrics: {description: Whether replication is measured.}

    - kind: S3BucketObjectLock
      type: aws_s3_bucket_object_lock_configuration
      description: How long a bucket's new objects cannot be deleted.
      <<: *byBucket
      fields:
        bucket: *bucket
        expected_bucket_owner: {omit: true}
        token: {local: true}
        rule.default_retention.days: {description: How many days new objects are locked.}

    - kind: S3BucketAcceleration
      type: aws_s3_bucket_accelerate_configuration
      description: Whether a bucket is served from AWS's edge. Deleting it suspends that.
      <<: *byBucket
      fields:
        bucket: *bucket
        expected_bucket_owner: {omit: true}
