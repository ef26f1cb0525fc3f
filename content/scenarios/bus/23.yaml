title: The destination is down for 10 minutes, and one message is poison
summary: >-
  Every good event arrives, late and out of order. The poison holds up nothing, and is retried for half a day.
group: Three systems compared
system: bus
preset: production
duration: 15m
seeds: 20
settings:
  rate: 0.1
  consumers: 1
actions:
  - {at: 30s, do: publish poison}
  - {at: 1m, do: kill c1}
  - {at: 11m, do: restart c1}
expect:
  - delivered == 90
  - deadLettered == 1
  - lost == 0
  - duplicates == 0
  - outOfOrder > 40
  - latencyMaxSeconds > 600
  - notifications == 1
  - lastDoneSeconds > 8h
focus: [c1-buffer, c1, c1-handler, c1-final]
compare: [pipeline/63, edge/15]
story: |
  This is the question that the pipeline and the ordered edge answer too. Each message has a ladder of its own, so the
  bus outlasts the outage and only the poison reaches the final DLQ.

  It gives up the order to do that. It also cannot tell poison from an outage, so the owner hears only after 100
  attempts.
