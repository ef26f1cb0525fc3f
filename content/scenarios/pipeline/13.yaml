title: An outage with one topic
summary: >-
  With one topic, its region is a single point of failure. Every publish during the outage fails.
group: Region outages
extends: pipeline/1
settings:
  fanout: oneTopic
actions:
  - {at: 5s, do: outage e1}
  - {at: 15s, do: restore e1}
expect:
  - publishFailed == 20
  - rejected == publishFailed
  - rows == 100
  - writer == e2-1
focus: [producer, e1-sns, cross-fan, e2-sqs]
compare: [pipeline/11, pipeline/2]
story: |
  us-east-2 is healthy and has nothing to do, because its queue is fed from us-east-1.

  The producer is told of each failure, so these events are rejected and not lost. The producer must keep them and
  publish them again.
