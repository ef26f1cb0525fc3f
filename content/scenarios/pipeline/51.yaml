title: us-east-1 never returns, with the mirror off
summary: >-
  The same loss of a region, with no copies. Everything that the brokers held is stranded too.
group: Mirror
extends: pipeline/50
settings:
  mirroring: false
actions:
  - {at: 20s, do: outage e1}
expect:
  - delivered <= 161
  - stranded >= 19
  - mirrorCopies == 0
  - writer == e2-1
focus: [e1-cluster, mirror-2, e2-cluster]
compare: [pipeline/50, pipeline/46]
story: |
  The difference from the run with the mirror is the backlog of the brokers at the moment of the failure. That is what
  a mirror buys, and it grows with the backlog.
