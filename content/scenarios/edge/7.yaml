title: Transient failures keep the order
summary: >-
  One attempt in five fails. Each failure holds up all that is behind it until the retry succeeds.
group: Poison and retries
system: edge
settings:
  transient: 20%
  visibilityTimeout: 5s
expect:
  - delivered == 60
  - attempts > 60
  - outOfOrder == 0
  - duplicates == 0
  - latencyMaxSeconds >= 6
focus: [edge, target]
compare: [edge/8, edge/1]
story: |
  A failed message stays in flight until its visibility timeout ends, and its group gives out nothing in that time.
  Each failure therefore costs the whole edge 5 s, and the backlog grows although four attempts in five succeed.
