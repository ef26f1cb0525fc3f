title: The destination is down for 10 minutes, and one message is poison
summary: >-
  The edge stores everything through the outage and keeps the order. The poison then blocks it until someone acts.
group: Three systems compared
system: edge
preset: production
duration: 15m
drain: 1h
settings:
  rate: 0.1
actions:
  - {at: 30s, do: publish poison}
  - {at: 1m, do: kill target}
  - {at: 11m, do: restart target}
expect:
  - delivered == 3
  - stranded == 88
  - deadLettered == 0
  - lost == 0
  - duplicates == 0
  - outOfOrder == 0
  - alerts == 1
focus: [edge, target, alert-emitter]
compare: [pipeline/63, bus/23, edge/16]
story: |
  This is the question that the pipeline and the retry bus answer too. With its defaults the edge gives up nothing and
  reorders nothing. The price is delay without end: the outage is over at 11 minutes, and it makes no difference.
