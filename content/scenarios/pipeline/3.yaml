title: One queue name, and both regions consume
summary: >-
  With the same queue name in both regions, a mirror copy is an ordinary message. An idle consumer takes it before the
  ack can remove it.
group: Topology
extends: pipeline/1
settings:
  consume: sharedBoth
expect:
  - duplicates > 80
  - dedupWrite == duplicates
  - rows == published
focus: [e1-cluster, mirror-2, e2-cluster]
compare: [pipeline/1, pipeline/4, pipeline/47, pipeline/17]
story: |
  The copy crosses in less time than a consumer needs for the original. A mirrored ack cannot remove a copy that a
  consumer holds, so the event is processed in both regions.

  A copy escapes only if it waits: behind a backlog, or on a broker that has no consumer.
