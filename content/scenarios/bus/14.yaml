title: A recovering consumer, with no jitter
summary: >-
  A hundred events fail together, so they come back together. Each wave swamps a consumer that can start five a
  second.
group: Jitter and storms
system: bus
duration: 10s
settings:
  rate: 0
  consumers: 1
  concurrency: 100
  capacity: 5
  timeout: 3s
  retryBase: 30s
  visibilityTimeout: 0
  jitter: none
actions:
  - {at: 0s, do: kill c1}
  - {at: 1s, do: burst 100}
  - {at: 10s, do: restart c1}
expect:
  - delivered == 100
  - finalDlq == 0
  - failedAttempts > timeouts
  - peakRetriesPerSecond >= 50
  - timeouts > 300
  - duplicates == timeouts
focus: [c1-buffer, c1-egress, c1]
compare: [bus/15, bus/16, bus/17]
story: |
  A wave arrives in 1.5 s, and only about 13 of its requests are answered within the timeout. The consumer works on
  the others all the same, but the bus counts them as failures and sends them again, in step.

  Backoff makes the waves rarer, and not lower. It takes eight of them to finish.
