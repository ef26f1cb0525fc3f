title: A broker restarts, and its messages are stranded
summary: >-
  Slow consumers leave a backlog on broker 1. It stops at 20 s and starts at 30 s, but its consumers have moved away
  for good.
group: Broker failures
extends: pipeline/1
settings:
  rate: 3
  procTime: 4s
actions:
  - {at: 20s, do: kill e1-b1}
  - {at: 30s, do: restart e1-b1}
expect:
  - stranded > 0
  - stuck > stranded
  - lost == 0
  - deadLettered == 0
focus: [e1-b1, e1-nlb-c, e1-consumers]
compare: [pipeline/10]
story: |
  When the broker stops, its clients connect to the other two. When it starts again, no connection moves back, because
  the NLB balances only new connections.

  The broker is healthy, its messages are safe, and nobody will ever read them. Their mirror copies wait in us-east-2
  for an ack that does not come.
