title: One topic feeds both regions
summary: >-
  The topic in us-east-1 has a subscription in each region, so both regions process every event.
group: Topology
extends: pipeline/1
settings:
  fanout: oneTopic
expect:
  - duplicates == published
  - dedupWrite == duplicates
  - rows == published
focus: [e1-sns, cross-fan, e2-sqs]
compare: [pipeline/1, pipeline/5, pipeline/13]
story: |
  Fan-out gives each subscription its own copy. Two queues on one topic are two consumers of every event, and neither
  knows of the other.

  The unique key in Aurora turns each second insert into nothing. The rows are right, and the pipeline does twice the
  work.
