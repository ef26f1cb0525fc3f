title: The same failures on a standard queue
summary: >-
  Without FIFO, later messages pass one that has failed. They arrive sooner, and out of order.
group: Poison and retries
extends: edge/7
settings:
  fifo: false
expect:
  - delivered == 60
  - attempts > 60
  - outOfOrder > 0
  - duplicates == 0
focus: [edge, target]
compare: [edge/7]
story: |
  EchoStream has no such option. It is here to show what the blocking buys, and what it costs.
