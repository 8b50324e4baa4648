- {kind: SourceRepoRepository, metadata: {name: app}}
- kind: CloudBuildTrigger
  metadata: {name: main}
  spec: {triggerTemplate: {repoRef: {name: app}, branchName: main}, filename: cloudbuild.yaml}
- kind: CloudBuildTrigger
  metadata: {name: main}
  spec: {triggerTemplate: {repoRef: {name: app}, branchName: main}, build: {step: [{name: golang, args: [go, test]}]}}
  changes: [spec.build.step, spec.filename]
- kind: CloudBuildWorkerPool
  metadata: {name: private}
  spec: {location: us-central1, privatePoolV1Config: {workerConfig: {machineType: e2-medium}, networkConfig: {egressOption: NO_PUBLIC_EGRESS}}}
- kind: CloudBuildWorkerPool
  metadata: {name: private}
  spec: {location: us-central1, privatePoolV1Config: {workerConfig: {machineType: e2-medium}, networkConfig: {egressOption: PUBLIC_EGRESS}}}
  changes: [spec.privatePoolV1Config.networkConfig.egressOption]
