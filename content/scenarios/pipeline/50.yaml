title: us-east-1 never returns, with the mirror on
summary: >-
  Slow consumers leave a backlog, and then the region is lost for good. us-east-2 finishes the messages that had a
  copy.
group: Mirror
extends: pipeline/9
actions:
  - {at: 20s, do: outage e1}
expect:
  - delivered >= 164
  - stranded > 0
  - stranded <= 16
  - mirrorBacklog > 0
  - writer == e2-1
focus: [e1-cluster, mirror-2, e2-cluster]
compare: [pipeline/51, pipeline/45]
story: |
  The mirror saves what the brokers had stored. It cannot save what was still in SNS or SQS, or what had not crossed
  yet; those events are stranded.

  The originals stay on the dead brokers, and the acks for them collect in the mirror backlog. The run cannot settle,
  and stops at its drain limit.
