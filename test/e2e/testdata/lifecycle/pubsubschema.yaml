object:
  apiVersion: pubsub.cnrm.cloud.google.com/v1beta1
  kind: PubSubSchema
  metadata: {name: order}
  spec:
    type: PROTOCOL_BUFFER
    definition: 'syntax = "proto3"; message Order { string id = 1; }'
cloud: pubsub.googleapis.com/v1/projects/${PROJECT}/schemas/order
created: {type: PROTOCOL_BUFFER, definition: 'syntax = "proto3"; message Order { string id = 1; }'}
edit:
  patch: {spec: {definition: 'syntax = "proto3"; message Order { string id = 1; int64 cents = 2; }'}}
  want: {definition: 'syntax = "proto3"; message Order { string id = 1; int64 cents = 2; }'}
drift:
  method: POST
  suffix: :commit
  body: {schema: {type: PROTOCOL_BUFFER, definition: 'syntax = "proto3"; message Order { string id = 1; }'}}
