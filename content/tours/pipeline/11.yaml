title: A message that no pod can convert
summary: >-
  A pod that fails does not delete the message. After the visibility timeout it is back, and it fails again. When its
  three receives are used, SQS moves it to the dead-letter queue. Good events pass it all the time.
section: op-sqs-dlq
system: pipeline
duration: 22s
settings: {rate: 1.5, readPath: false, poisonAvro: 20%}
actions:
  - {at: 0s, do: publish avro-poison}
focus: [e1-sns, e1-sqs, e1-sqs-dlq, e1-pods]
callouts:
  - {at: 0s, until: 4s, part: e1-pods, text: The first event is poison. Its conversion fails.}
  - {at: 4s, until: 12s, part: e1-sqs, text: It comes back after each visibility timeout.}
  - {at: 12s, until: 20s, part: e1-sqs-dlq, text: Its receives are used. It waits here for a person.}
expect:
  - sqsDlq >= 1
  - deadLettered == sqsDlq
  - artemisDlq == 0
  - delivered > sqsDlq
  - lost == 0
