title: The DLQ processor starts late
summary: >-
  The processor is off until 30 s. It then works through the dead letters that have collected.
group: Dead letters
extends: pipeline/28
actions:
  - {at: 30s, set: {dlqProcessor: true}}
expect:
  - artemisDlq > 0
  - s3Objects == artemisDlq
  - dlqWaiting == 0
focus: [e1-sqs-dlq, e1-art-dlq, e1-art-dlq-proc, e1-s3]
compare: [pipeline/28, pipeline/27]
story: |
  The dead letters wait on their brokers, so a late start loses nothing. The end state is the same as if the processor
  had always run.
