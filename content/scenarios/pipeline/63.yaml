title: The destination is down for 10 minutes, and one message is poison
summary: >-
  The database is away for 10 minutes under the Artemis defaults. The poison and the good events of the outage end in
  the same dead-letter queue.
group: Three systems compared
extends: pipeline/52
duration: 15m
seeds: 20
settings:
  rate: 0.1
actions:
  - {at: 30s, do: publish api-poison}
  - {at: 1m, do: kill e1-2}
  - {at: 1m, do: kill e1-1}
  - {at: 11m, do: restart e1-1}
  - {at: 11m, do: restart e1-2}
expect:
  - noWriterSeconds == 600
  - api4xx == 10
  - deadLettered > 55
  - lost == 0
  - duplicates == 0
focus: [e1-consumers, e1-art-dlq, e1-api, e1-aurora, e2-aurora]
compare: [pipeline/71, edge/15, bus/23, pipeline/53]
story: |
  This is the question that the ordered edge and the retry bus answer too. The pipeline keeps moving and loses
  nothing, but it gives up on a message within a second, so a person must sort the dead letters and send the good ones
  again.
