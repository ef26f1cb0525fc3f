title: A move is refused for its message type
summary: >-
  The billing node receives another message type, so the edge cannot move there. It stays on the dead target.
group: Operating an edge
extends: edge/10
actions:
  - {at: 10.1s, do: kill target}
  - {at: 30.1s, do: move billing}
expect:
  - movesRefused == 1
  - delivered == 9
  - stranded == 51
  - lost == 0
focus: [edge, target, billing]
compare: [edge/10]
story: |
  An edge takes its message type when it is made, and keeps it. Only a node of that type can stand in for the target.
