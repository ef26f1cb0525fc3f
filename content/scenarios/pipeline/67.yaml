title: Poison with no dead-letter address
summary: >-
  The API rejects one event in five, and the brokers have no dead-letter address. Each of those messages is discarded
  after its last attempt.
group: Dead letters
extends: pipeline/1
settings:
  poisonApi: 20%
  deadLetterAddress: false
expect:
  - discarded > 0
  - lost == discarded
  - artemisDlq == 0
  - stuck == 0
focus: [e1-cluster, e1-art-dlq, e1-consumers, e1-api]
compare: [pipeline/7]
story: |
  Every queue drains and the dead-letter queue stays empty, so no alarm on a depth can fire. The discard is mirrored
  as an ack, which removes the standby copy too.

  A dead-letter address with no queue bound to it has the same result.
