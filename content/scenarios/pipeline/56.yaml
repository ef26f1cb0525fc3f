title: A 5-minute global failover with a higher cap
summary: >-
  With max-redelivery-delay at 2 minutes, the same nine waits add up to more than the failover.
group: Production values
extends: pipeline/55
seeds: 20
settings:
  maxRedeliveryDelay: 2m
actions:
  - {at: 30.5s, do: outage e1}
  - {at: 6m, do: restore e1}
expect:
  - noWriterSeconds == 300
  - artemisDlq == 0
  - rowsLost > 0
  - writer == e2-1
focus: [e1-api, e1-aurora, e2-aurora, e2-art-dlq]
compare: [pipeline/55]
story: |
  No good event becomes a dead letter. Poison now also takes six minutes to reach the dead-letter queue, and keeps its
  place on the broker for that time.

  No retry setting helps the rows that had not replicated: their events were acked before the outage.
