title: One message at a time
summary: >-
  In EchoStream's design, an edge is a FIFO queue between two nodes. The target pulls a message, works on it and deletes
  it. Only then does the edge give out the next one, so a burst leaves in the order in which it came.
section: edge-order
system: edge
duration: 14s
settings: {rate: 0, procTime: 1s}
actions:
  - {at: 1.5s, do: publish}
  - {at: 5s, do: burst 6}
callouts:
  - {at: 0s, until: 2s, part: source, text: The source sends one message.}
  - {at: 2s, until: 5s, part: target, text: "The target pulls it, works on it, and deletes it."}
  - {at: 5s, part: edge, text: Now six at once. One is in flight and the others wait.}
expect:
  - delivered == 7
  - maxBacklog == 6
  - maxNotVisible == 1
  - outOfOrder == 0
