apiVersion: pontoon.dev/v1alpha1
kind: ServiceMapping
metadata:
  name: efs.aws
spec:
  service: aws-efs
  group: efs.aws.pontoon.dev
  provider: {name: aws}
  resources:
    - kind: EFSFileSystem
      type: aws_efs_file_system
      description: A file system that many machines mount at once. Deleting it deletes its files.
      <<: &serverNamed
        id: "{{account}}/{{region}}/{{id}}"
        import: "{{id}}"
        status: {id: {from: id}}
      fields:
        # It moves as files are written, and status would be rewritten at each re-check.
        size_in_bytes: {omit: true}
        number_of_mount_targets: {omit: true}
        creation_token: {omit: true}
        name: {omit: true}

    - kind: EFSAccessPoint
      type: aws_efs_access_point
      description: A folder of a file system, which its clients use as one POSIX user.
      <<: *serverNamed
      fields:
        file_system_id: &fileSystem {name: fileSystemRef, ref: {kind: EFSFileSystem}}
        root_directory.creation_info.permissions: {description: "The folder's mode, such as 755."}

    - kind: EFSMountTarget
      type: aws_efs_mount_target
      description: A file system's address in one subnet.
      <<: *serverNamed
      find: {source: aws_efs_mount_target, arguments: [file_system_id], values: {}, unique: [file_system_id, subnet_id]}
      fields:
        file_system_id: *fileSystem
        security_groups: {name: securityGroupRefs, ref: {kind: EC2SecurityGroup}}
