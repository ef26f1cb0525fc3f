title: Poison that no pod can convert
summary: >-
  One event in ten cannot become an Avro record. It returns after each visibility timeout until SQS moves it to the
  DLQ.
group: Poison and retries
extends: pipeline/1
settings:
  poisonAvro: 10%
expect:
  - sqsDlq > 0
  - deadLettered == sqsDlq
  - artemisDlq == 0
  - mirrorCopies == delivered
  - lost == 0
focus: [e1-sqs, e1-pods, e1-sqs-dlq]
compare: [pipeline/7, pipeline/27]
story: |
  A pod that fails does nothing: it does not delete the message, and it tells nobody. The visibility timeout is the
  retry delay, and maxReceiveCount is the limit.

  These events never reach Artemis, so an alarm on the Artemis DLQ does not see them.
