title: Poison that the API always rejects
summary: >-
  One event in ten gets 422 on every attempt. The broker delivers it to the limit, and then moves it to the
  dead-letter address.
group: Poison and retries
extends: pipeline/1
settings:
  poisonApi: 10%
expect:
  - artemisDlq > 0
  - deadLettered == artemisDlq
  - api4xx > artemisDlq
  - sqsDlq == 0
  - stuck == 0
focus: [e1-consumers, e1-api, e1-art-dlq]
compare: [pipeline/6, pipeline/8]
story: |
  The consumer rolls back on any error. It does not tell a 422, which can never succeed, from a 503, which soon will.
  Each poison event therefore uses all its attempts.

  Dead-lettering mirrors an ack, so the standby copy goes too.
