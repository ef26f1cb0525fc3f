title: Writer down, with a redelivery delay
summary: >-
  The same 6 s without a writer, but the broker waits 3 s between attempts. The attempts now outlast the outage.
group: Database
extends: pipeline/21
settings:
  redeliveryDelay: 3s
actions:
  - {at: 20s, do: kill e1-2}
  - {at: 20s, do: kill e1-1}
  - {at: 26s, do: restart e1-1}
  - {at: 26s, do: restart e1-2}
expect:
  - noWriterSeconds == 6
  - api5xx > 0
  - artemisDlq == 0
  - delivered == published
focus: [e1-consumers, e1-art-dlq, e1-api, e1-aurora, e2-aurora]
compare: [pipeline/21, pipeline/54]
story: |
  The delay spreads the same three attempts over a longer time than the outage, so the last one finds a writer.

  Later messages pass the ones that wait. The cost is latency and order, and no event needs a person.
