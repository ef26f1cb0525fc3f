title: One mirror copy for a forwarded message
summary: >-
  Every pod is on broker 3, which has no consumer, so it forwards every message. Only the broker that stores a message
  mirrors it.
group: Public incident reports
extends: pipeline/52
seeds: 20
settings:
  podPins: 0/0/1
  consumerPins: 5/5/0
expect:
  - forwarded == published
  - mirrorCopies == published
  - storedB3 == 0
  - stuck == 0
focus: [e1-cluster, mirror-2, e2-cluster]
compare: [pipeline/52]
story: |
  The report at github.com/apache/artemis/pull/4012 is of a defect from 2022: a broker mirrored messages that only
  passed through it, and no ack ever removed those copies.

  This run shows the behaviour since the fix. There is one copy for each message, at the partner of the broker that
  stores it, and both regions drain to zero. Copies that grow on a standby broker while its partner is empty are the
  sign of the defect.
