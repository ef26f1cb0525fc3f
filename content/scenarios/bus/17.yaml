title: A recovering consumer, with decorrelated jitter
summary: >-
  Each wait is drawn from 30 to 90 s. The load is the lowest of the four, and the first retry comes last.
group: Jitter and storms
extends: bus/14
settings:
  jitter: decorrelated
actions:
  - {at: 0s, do: kill c1}
  - {at: 1s, do: burst 100}
  - {at: 10s, do: restart c1}
expect:
  - delivered == 100
  - finalDlq == 0
  - failedAttempts > timeouts
  - peakRetriesPerSecond < 15
  - timeouts == 0
  - attempts == 200
  - latencyP50Seconds > 45
focus: [c1-buffer, c1-egress, c1]
compare: [bus/14, bus/15, bus/16]
story: |
  This kind draws from the first wait up to three times the last one. Here that spreads a hundred retries over a
  minute, so each event succeeds on its second attempt.
