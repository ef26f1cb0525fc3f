title: A synchronous mirror loses its partner
summary: >-
  Each send waits for its copy. When us-east-2 is down from 20 s to 40 s, the healthy region stops too.
group: Mirror
extends: pipeline/1
settings:
  mirrorSync: true
  visibilityTimeout: 30s
actions:
  - {at: 20s, do: outage e2}
  - {at: 40s, do: restore e2}
expect:
  - maxBacklog > 45
  - noWriterSeconds == 0
  - lost == 0
  - deadLettered == 0
focus: [e1-sqs, e1-pods, e1-cluster, mirror-2, e2-cluster]
compare: [pipeline/1]
story: |
  No send is confirmed until both regions have the message, so there is no gap in which one region alone holds it.
  The price is that each region now depends on the other.

  The pods block in their sends, and the events wait in SQS. The visibility timeout is longer than the outage here.
  With a shorter one, other pods receive the same messages and block as well.
