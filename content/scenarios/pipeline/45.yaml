title: An outage with the mirror on
summary: >-
  us-east-1 is down from 20 s to 30 s, and us-east-2 takes over its standby copies.
group: Mirror
extends: pipeline/1
actions:
  - {at: 20s, do: outage e1}
  - {at: 30s, do: restore e1}
expect:
  - mirrorCopies == published
  - writer == e2-1
  - rowsLost > 0
  - delivered >= 115
focus: [e1-cluster, mirror-2, e2-cluster]
compare: [pipeline/46, pipeline/50]
story: |
  The takeover starts at once, but there is no writer until the promotion ends. An event whose ack had not crossed is
  processed again, which can repair a row that the failover lost.
