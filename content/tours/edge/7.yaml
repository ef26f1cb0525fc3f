title: Move the edge to another node
summary: >-
  The target dies and stays down. A move to the billing node is refused, because it takes another message type. A move to
  the standby node succeeds, and the stored messages go there in their order.
section: edge-move
system: edge
duration: 20s
settings: {procTime: 0.25s}
actions:
  - {at: 2.9s, do: kill target}
  - {at: 7s, do: move billing}
  - {at: 12s, do: move standby}
callouts:
  - {at: 2.9s, until: 7s, part: target, text: The target is down. No move is automatic.}
  - {at: 7s, until: 12s, part: billing, text: "Refused: this node has another message type."}
  - {at: 12s, part: standby, text: "The same type, so the edge can move here."}
expect:
  - movesRefused == 1
  - maxBacklog >= 9
  - delivered == published
  - outOfOrder == 0
