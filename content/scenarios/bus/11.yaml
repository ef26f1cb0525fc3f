title: A hung consumer, with no isolation
summary: >-
  All consumers share one queue and ten slots. Requests to the hung c1 take them all, and healthy consumers wait.
group: Blast radius
extends: bus/10
settings:
  isolation: false
actions:
  - {at: 10s, do: hang c1}
  - {at: 50s, do: restart c1}
expect:
  - delivered == owed
  - timeouts > 60
  - latencyP99C2Seconds > 10
  - latencyP99C3Seconds > 10
focus: [shared-buffer, shared-egress, c1, c2]
compare: [bus/10]
story: |
  Ten slots are twice what this traffic needs while all is well. During the hang the shared queue moves at the pace of
  the timeouts, a little over half of what arrives, and the events of c2 and c3 stand in the same line.
