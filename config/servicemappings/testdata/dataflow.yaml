- kind: DataflowJob
  metadata: {name: copy, labels: {team: data}}
  spec: {region: us-central1, templateGcsPath: "gs://templates/copy", tempGcsLocation: "gs://scratch/tmp", parameters: {input: a}, maxWorkers: 2}
