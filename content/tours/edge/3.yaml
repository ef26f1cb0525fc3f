title: One poison message stops everything
summary: >-
  The target is healthy, but it fails on one message. By default an edge never gives up, and no message may pass an
  earlier one. So the good messages wait until someone fixes the code of the node.
section: edge-poison
system: edge
duration: 18s
settings: {procTime: 0.25s, visibilityTimeout: 4s}
actions:
  - {at: 2.5s, do: publish poison}
  - {at: 17s, do: heal}
callouts:
  - {at: 2.5s, until: 6.5s, part: target, text: "The node fails on the poison, and does not delete it."}
  - {at: 6.5s, until: 17s, part: edge, text: It comes back every 4 s. All the others wait behind it.}
  - {at: 17s, part: target, text: The code is fixed. The next attempt frees the line.}
expect:
  - attempts == 23
  - delivered == 19
  - maxBacklog >= 16
  - deadLettered == 0
  - outOfOrder == 0
