title: A recovering consumer, with equal jitter
summary: >-
  Each wait is drawn from 15 to 30 s. No retry comes too early, but they arrive twice as densely as with full jitter.
group: Jitter and storms
extends: bus/14
settings:
  jitter: equal
actions:
  - {at: 0s, do: kill c1}
  - {at: 1s, do: burst 100}
  - {at: 10s, do: restart c1}
expect:
  - delivered == 100
  - finalDlq == 0
  - failedAttempts > timeouts
  - peakRetriesPerSecond < 25
  - timeouts > 0
  - timeouts < 100
  - duplicates == timeouts
focus: [c1-buffer, c1-egress, c1]
compare: [bus/14, bus/15, bus/17]
story: |
  A hundred retries in 15 s are 6.7 a second, against a capacity of 5. The line at the consumer grows until the later
  ones time out. Their next wait is spread over 30 s, and that is enough.
