title: Healthy and in order
summary: >-
  Nothing fails. The edge hands the target one message at a time, and each is finished before the next is received.
group: Order and outages
system: edge
expect:
  - published == 60
  - delivered == published
  - attempts == published
  - outOfOrder == 0
  - maxNotVisible == 1
  - latencyMaxSeconds == 1
focus: [source, edge, target]
compare: [edge/2, edge/7]
story: |
  A message takes 0.25 s to reach the edge, 0.25 s to reach the node and 0.5 s to process. The node is busy for 0.75 s
  of that, so one group can carry at most 1.33 messages a second.
