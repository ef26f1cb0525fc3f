title: A recovering consumer, with full jitter
summary: >-
  Each wait is drawn from 0 to 30 s. The retries arrive at about three a second, which the consumer can take.
group: Jitter and storms
extends: bus/14
settings:
  jitter: full
actions:
  - {at: 0s, do: kill c1}
  - {at: 1s, do: burst 100}
  - {at: 10s, do: restart c1}
expect:
  - delivered == 100
  - finalDlq == 0
  - failedAttempts > timeouts
  - peakRetriesPerSecond < 20
  - timeouts < 30
  - duplicates == timeouts
focus: [c1-buffer, c1-egress, c1]
compare: [bus/14, bus/16, bus/17]
story: |
  Full jitter spreads the retries over the whole wait. Some come so early that the consumer is still down, and use an
  attempt for nothing.
