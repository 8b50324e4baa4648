- {kind: TagsTagKey, metadata: {name: stage}, spec: {parent: organizations/123456789012, shortName: stage}}
- {kind: TagsTagValue, metadata: {name: live}, spec: {parentRef: {name: stage}, shortName: live}}
- {kind: TagsTagBinding, metadata: {name: shop}, spec: {tagValueRef: {name: live}, parentRef: {external: //cloudresourcemanager.googleapis.com/projects/42}}}
- kind: TagsLocationTagBinding
  metadata: {name: files}
  spec: {location: us-east1, tagValueRef: {name: live}, parentRef: {external: //storage.googleapis.com/projects/_/buckets/files}}
  # The provider does not notice that the last binding of a parent is gone.
  stays: true
