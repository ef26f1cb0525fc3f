title: The ack waits for the API
summary: >-
  A consumer holds its message while it calls the API. A green answer means that the row is stored, and the consumer
  acks. A red answer means a rollback. Watch one good event, then one that the API always rejects.
section: op-api
system: pipeline
duration: 24s
speed: 0.75
settings: {rate: 0, readPath: false}
actions:
  - {at: 0s, do: burst 2}
  - {at: 3.5s, do: publish api-poison}
  - {at: 11s, set: {rate: 1.5}}
focus: [e1-cluster, e1-b1, e1-b2, e1-b3, e1-art-dlq, e1-consumers, e1-alb, e1-api, aurora-e1-1]
callouts:
  - {at: 0s, until: 4s, part: e1-consumers, text: A message is on its way to one of these consumers.}
  - {at: 4s, until: 7s, part: e1-api, text: "The row is stored: 200, and then the ack."}
  - {at: 7.5s, until: 12.5s, part: e1-api, text: "Poison: 422, and then a rollback."}
  - {at: 12.5s, until: 17s, part: e1-art-dlq, text: The third rollback makes it a dead letter.}
expect:
  - api4xx == 3
  - artemisDlq == 1
  - apiOk == delivered
  - ackedNoRow == 0
