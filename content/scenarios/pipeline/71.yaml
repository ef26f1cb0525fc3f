title: The same outage and poison, with backoff in Artemis
summary: >-
  Ten attempts now take 20 minutes, so they outlast the outage. Only the poison is dead-lettered.
group: Three systems compared
extends: pipeline/63
seeds: 20
settings:
  redeliveryDelay: 5s
  redeliveryMultiplier: 2
  maxRedeliveryDelay: 5m
drain: 30m
actions:
  - {at: 30s, do: publish api-poison}
  - {at: 1m, do: kill e1-2}
  - {at: 1m, do: kill e1-1}
  - {at: 11m, do: restart e1-1}
  - {at: 11m, do: restart e1-2}
expect:
  - delivered == 90
  - deadLettered == 1
  - latencyMaxSeconds > 615
  - latencyMaxSeconds < 617
  - outOfOrder > 40
  - lost == 0
  - duplicates == 0
focus: [e1-cluster, e1-consumers, e1-art-dlq, e1-api, e1-aurora]
compare: [pipeline/63, edge/16, bus/23]
story: |
  The waits double from 5 s to 160 s, and then stay at the cap of 5 minutes. Attempt 8 comes 615 s after the first, when
  the database is back. The poison uses all nine waits, which make 1,215 s.

  The pipeline now acts as the retry bus does: each message waits by itself, and later ones pass it.
