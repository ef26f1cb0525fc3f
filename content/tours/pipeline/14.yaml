title: us-east-2 takes over the standby copies
summary: >-
  All of us-east-1 stops. The producer turns to us-east-2, whose consumers now read the standby copies too. A message
  with no copy must wait for its region. A message whose ack did not cross is processed again.
section: op-outage
system: pipeline
duration: 26s
settings: {rate: 3, readPath: false, redeliveryDelay: 2s, consumerPins: 4/3/3}
actions:
  - {at: 8s, do: outage e1}
  - {at: 20s, do: restore e1}
focus: [producer, e1-sns, e2-sns, e1-sqs, e2-sqs, e1-pods, e2-pods, e1-cluster, e2-cluster, e1-b1, e1-b2, e1-b3, e2-b1, e2-b2, e2-b3, mirror-1, mirror-2, mirror-3, e1-consumers, e2-consumers]
callouts:
  - {at: 0s, until: 8s, part: e2-cluster, text: Copies of the messages in us-east-1 collect here.}
  - {at: 8s, until: 12s, part: e2-consumers, text: us-east-1 is down. These now read its queue too.}
  - {at: 12s, until: 16s, part: producer, text: All new events go to us-east-2.}
  - {at: 16s, until: 20s, part: e1-sqs, text: SQS has no mirror. These events must wait.}
  - {at: 20s, until: 27s, part: e1-cluster, text: "The region is back, and the mirror sends its backlog."}
expect:
  - publishFailed == 0
  - duplicates > 0
  - latencyMaxSeconds > 12
  - stuck == 0
  - artemisDlq == 0
