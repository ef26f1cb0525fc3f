title: One topic and one queue name together
summary: >-
  Fan-out doubles each event and the mirror doubles it again, so an event can be processed four times.
group: Topology
extends: pipeline/1
settings:
  fanout: oneTopic
  consume: sharedBoth
expect:
  - duplicates > 200
  - deliveriesPerEvent > 2.5
  - rows == published
focus: [e1-sns, e1-cluster, mirror-2, e2-cluster]
compare: [pipeline/2, pipeline/3]
story: |
  Each region receives every event from SNS, and each region also consumes the copies of the other.

  The count stays below four for each event only because the consumers fall behind, which lets some acks arrive before
  their copies are taken.
