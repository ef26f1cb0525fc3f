title: Dropped connections with a window of one message
summary: >-
  The same drops, but each consumer holds only the message that it works on.
group: Production values
extends: pipeline/65
seeds: 20
settings:
  consumerWindow: 1
actions:
  - {at: 0s, do: burst 400}
  - {at: 10s, do: disconnect e1}
  - {at: 14s, do: disconnect e1}
  - {at: 18s, do: disconnect e1}
  - {at: 22s, do: disconnect e1}
  - {at: 26s, do: disconnect e1}
  - {at: 30s, do: disconnect e1}
  - {at: 34s, do: disconnect e1}
  - {at: 38s, do: disconnect e1}
  - {at: 42s, do: disconnect e1}
  - {at: 46s, do: disconnect e1}
expect:
  - failedDeliveries > 10
  - failedDeliveries <= 100
  - artemisDlq <= 10
  - lost == 0
focus: [e1-cluster, e1-consumers, e1-art-dlq]
compare: [pipeline/65]
story: |
  A drop now charges at most one message for each consumer. Those go back to the front of the queue and are taken
  again, so a few can still run out of attempts. The backlog behind them keeps all of its own.

  Each drop is also a new draw by the NLB. If the last one gives a broker no consumer, its backlog is stranded.
