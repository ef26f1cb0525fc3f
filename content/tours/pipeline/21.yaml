title: Dead letters go to S3
summary: >-
  Dead letters collect while the DLQ processor is off. At 14 s it starts. It writes each one to S3, and acks only after
  S3 answers. If it stops in between, the next try overwrites the same object.
section: op-archive
system: pipeline
duration: 24s
settings: {rate: 2, readPath: false, poisonApi: 30%, dlqProcessor: false}
actions:
  - {at: 0s, do: publish api-poison}
  - {at: 0s, do: publish api-poison}
  - {at: 0s, do: publish api-poison}
  - {at: 0s, do: publish api-poison}
  - {at: 0s, do: publish api-poison}
  - {at: 14s, set: {dlqProcessor: true}}
focus: [e1-cluster, e1-b1, e1-b2, e1-b3, e1-art-dlq, e1-art-dlq-proc, e1-s3, e1-consumers, e1-api]
callouts:
  - {at: 0s, until: 9.5s, part: e1-api, text: "Poison arrives, and the API rejects it each time."}
  - {at: 9.5s, until: 14s, part: e1-art-dlq, text: Dead letters wait. Nothing reads them yet.}
  - {at: 14s, until: 19s, part: e1-art-dlq-proc, text: "The processor starts: write first, ack after."}
  - {at: 19s, part: e1-s3, text: One object for each dead letter.}
expect:
  - artemisDlq >= 5
  - s3Objects == artemisDlq
  - dlqWaiting == 0
