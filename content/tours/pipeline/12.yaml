title: Redelivery, then the dead-letter address
summary: >-
  The API answers 422 to each poison message, and the consumer rolls back. The broker delivers it again at once. After
  three attempts it goes to the dead-letter address. With no such address, the broker would discard it.
section: op-redelivery
system: pipeline
duration: 22s
settings: {rate: 1.5, readPath: false, poisonApi: 20%, dlqProcessor: false}
actions:
  - {at: 0s, do: publish api-poison}
focus: [e1-cluster, e1-b1, e1-b2, e1-b3, e1-art-dlq, e1-nlb-c, e1-pl-c, e1-consumers, e1-alb, e1-api]
callouts:
  - {at: 0s, until: 4s, part: e1-cluster, text: The first message to arrive is poison.}
  - {at: 4s, until: 6.5s, part: e1-api, text: "422: this payload can never pass."}
  - {at: 6.5s, until: 8.8s, part: e1-consumers, text: Each rollback uses one attempt.}
  - {at: 8.8s, until: 18s, part: e1-art-dlq, text: No attempts are left. It is a dead letter.}
expect:
  - artemisDlq >= 1
  - api4xx > artemisDlq
  - dlqWaiting == artemisDlq
  - lost == 0
