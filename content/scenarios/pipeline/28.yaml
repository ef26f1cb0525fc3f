title: The DLQ processor is off
summary: >-
  The same poison, and nothing reads the Artemis DLQ. The dead letters stay on the brokers.
group: Dead letters
extends: pipeline/27
settings:
  dlqProcessor: false
expect:
  - artemisDlq > 0
  - dlqWaiting == artemisDlq
  - s3Objects == 0
focus: [e1-sqs-dlq, e1-art-dlq, e1-art-dlq-proc, e1-s3]
compare: [pipeline/27, pipeline/29]
story: |
  A dead-letter queue only holds messages. Good traffic is not affected, so nothing shows unless you watch the depth
  of the queue.
