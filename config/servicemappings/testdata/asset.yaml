- {kind: PubSubTopic, metadata: {name: assets}}
- kind: AssetFeed
  metadata: {name: buckets}
  spec: &feed {assetTypes: [storage.googleapis.com/Bucket], contentType: RESOURCE, feedOutputConfig: {pubsubDestination: {topicRef: {name: assets}}}}
- {kind: AssetFeed, metadata: {name: in-folder}, spec: &folder {<<: *feed, folderRef: {external: folders/123}}}
- {kind: AssetFeed, metadata: {name: in-folder}, spec: {<<: *folder, assetNames: [//storage.googleapis.com/logs]}, changes: [spec.assetNames]}
- {kind: AssetFeed, metadata: {name: in-organization}, spec: {<<: *feed, organizationRef: {external: "456"}}}
