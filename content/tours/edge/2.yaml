title: The edge outlasts an outage
summary: >-
  The target goes down, and the source does not notice. The edge stores each message, and no attempt is used, because a
  node that is down receives nothing. When the target is back, the backlog drains in order.
section: edge-outage
system: edge
duration: 18s
settings: {procTime: 0.25s}
actions:
  - {at: 3.9s, do: kill target}
  - {at: 13.9s, do: restart target}
callouts:
  - {at: 3.9s, until: 8s, part: target, text: The target is down.}
  - {at: 8s, until: 13.9s, part: edge, text: Messages collect here. None fails.}
  - {at: 13.9s, part: target, text: "It is back, and starts with the oldest."}
expect:
  - maxBacklog >= 10
  - delivered == published
  - attempts == published
  - outOfOrder == 0
