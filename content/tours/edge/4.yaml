title: Give up, and leave a gap
summary: >-
  The same poison, with maxReceiveCount set to 3. After three receives the edge sends it to the Dead Letter Emitter,
  and the line moves again. The target never gets that message, so choose this only if it can live with a gap.
section: edge-dead-letters
system: edge
duration: 18s
settings: {procTime: 0.25s, visibilityTimeout: 4s, maxReceiveCount: 3}
actions:
  - {at: 2.5s, do: publish poison}
callouts:
  - {at: 2.5s, until: 14.7s, part: edge, text: "Three receives, 4 s apart. The edge is blocked all that time."}
  - {at: 14.7s, until: 19s, part: dead-letter-emitter, text: The fourth receive sends the poison here.}
  - {at: 19s, part: target, text: The others follow in their order.}
expect:
  - deadLettered == 1
  - delivered == 18
  - attempts == 21
  - outOfOrder == 0
