title: A burst of 1,000 at five times the capacity
summary: >-
  The same burst with 50 pods, 50 consumers and 50 API pods in a region.
group: Load
extends: pipeline/25
settings:
  kedaMax: 50
  consumers: 50
  apiMax: 50
actions:
  - {at: 0s, do: burst 1000}
expect:
  - delivered == 1000
  - maxPodsE1 == 50
  - drainSeconds < 70
  - maxWriterAcu == 8
focus: [e1-pods, e1-consumers, e1-api, aurora-e1-1]
compare: [pipeline/25]
story: |
  With many consumers, chance shares them more evenly among the brokers, so the drain is shorter and varies less.

  The writer reaches its maximum capacity, but raising that alone gains little: the time goes on scaling up and on the
  round trip of each consumer.
