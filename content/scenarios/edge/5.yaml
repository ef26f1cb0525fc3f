title: maxReceiveCount sends the poison to the Dead Letter Emitter
summary: >-
  After three receives the edge gives up on the poison, and the messages behind it go on in their order.
group: Poison and retries
extends: edge/4
settings:
  maxReceiveCount: 3
actions:
  - {at: 5.5s, do: publish poison}
expect:
  - delivered == 20
  - deadLettered == 1
  - attempts == 23
  - latencyMaxSeconds == 90.75
  - outOfOrder == 0
  - alerts == 0
focus: [edge, target, dead-letter-emitter]
compare: [edge/4, edge/13]
story: |
  The poison is received at 6, 36 and 66 s. It leaves only when a fourth receive finds it, at 96 s, so the edge is
  blocked for three whole visibility timeouts.

  The target sees a gap in the sequence. That suits messages which each carry the latest state, and not invoices.
