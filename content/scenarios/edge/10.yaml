title: The edge moves to a standby node
summary: >-
  The target dies, and 20 s later the edge is pointed at a standby node. The stored messages follow, in their order.
group: Operating an edge
system: edge
drain: 10m
actions:
  - {at: 10.1s, do: kill target}
  - {at: 30.1s, do: move standby}
expect:
  - delivered == 60
  - attempts == 60
  - movesRefused == 0
  - latencyMaxSeconds == 20.85
  - outOfOrder == 0
focus: [edge, target, standby]
compare: [edge/11]
story: |
  The messages belong to the edge and not to the node, so a move loses none of them. The source does not notice.
