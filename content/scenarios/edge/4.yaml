title: A poison message blocks the edge for ever
summary: >-
  The node fails on one message every 30 s. Order means that the 15 good messages behind it are never received.
group: Poison and retries
system: edge
duration: 20s
drain: 2h
actions:
  - {at: 5.5s, do: publish poison}
expect:
  - delivered == 5
  - stranded == 16
  - attempts == 246
  - deadLettered == 0
  - alerts == 1
  - firstAlertSeconds == 3660
  - alertOks == 0
focus: [edge, target, alert-emitter]
compare: [edge/5, edge/6, edge/9, edge/14]
story: |
  By default an edge never gives up. The poison is first received at 6 s, and again each time that its visibility
  timeout ends: 241 times before this run is stopped after two hours.

  Nothing is lost and nothing is out of order, but nothing moves either. The first sign is the age alert, an hour
  later.
