title: Dropped connections use up the attempts of a whole buffer
summary: >-
  Slow consumers hold a backlog in their buffers, and the network drops their connections ten times. Messages that
  nobody worked on become dead letters.
group: Production values
extends: pipeline/52
seeds: 20
settings:
  rate: 0
  procTime: 5s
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
  - artemisDlq > 50
  - api5xx == 0
  - api4xx == 0
  - lost == 0
focus: [e1-cluster, e1-consumers, e1-art-dlq]
compare: [pipeline/66]
story: |
  The broker counts a delivery when it sends a message to a consumer, and the default window sends the whole backlog
  at once. A drop charges every message in the buffer, and skips the redelivery delay.

  A smaller window keeps the backlog on the broker, where a drop costs it nothing.
