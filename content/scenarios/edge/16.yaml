title: The same outage and poison, with maxReceiveCount
summary: >-
  With a limit of 10 receives, only the poison is dead-lettered. Every good message arrives late, and in order.
group: Three systems compared
extends: edge/15
settings:
  maxReceiveCount: 10
actions:
  - {at: 30s, do: publish poison}
  - {at: 1m, do: kill target}
  - {at: 11m, do: restart target}
expect:
  - delivered == 90
  - deadLettered == 1
  - attempts == 100
  - latencyMaxSeconds == 890.022
  - duplicates == 0
  - outOfOrder == 0
  - alerts == 0
focus: [edge, target, dead-letter-emitter]
compare: [edge/15, pipeline/63, bus/23]
story: |
  The outage uses no receives, so no good message comes near the limit. The poison has one receive before the outage
  and nine after it, 30 s apart, and leaves at 15.5 minutes.
