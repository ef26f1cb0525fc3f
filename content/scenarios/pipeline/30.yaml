title: Dead letters through an outage
summary: >-
  Heavy poison, and us-east-1 is down from 20 s to 30 s. Every dead letter still reaches a bucket.
group: Dead letters
extends: pipeline/1
settings:
  poisonAvro: 20%
  poisonApi: 20%
actions:
  - {at: 20s, do: outage e1}
  - {at: 30s, do: restore e1}
expect:
  - s3Objects == artemisDlq
  - dlqWaiting == 0
  - artemisDlq > 10
  - writer == e2-1
focus: [e1-sqs-dlq, e1-art-dlq, e1-art-dlq-proc, e1-s3]
compare: [pipeline/27, pipeline/31]
story: |
  If the outage comes between a PUT and its ack, the processor puts the same key again afterwards. That overwrites the
  object and makes no second one.

  The buckets now hold poison and good events that met the promotion. Sort them before you send any again.
