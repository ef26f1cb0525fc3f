title: A retry storm outlasts its cause
summary: >-
  The consumer is slow for 20 s. Long after that it is still at full load, working on requests that have timed out.
group: Jitter and storms
system: bus
duration: 5m
seeds: 20
settings:
  rate: 0.8
  consumers: 1
  capacity: 1
  maxAttempts: 5
  visibilityTimeout: 0
actions:
  - {at: 20s, set: {capacity: 0.2}}
  - {at: 40s, set: {capacity: 1}}
expect:
  - lastTimeoutSeconds > 500
  - attempts > 1000
  - duplicates > 800
  - finalDlq > 200
  - delivered == 240
focus: [c1-buffer, c1-egress, c1, c1-final]
compare: [bus/19, bus/20]
story: |
  Once the line at the consumer is longer than the timeout, every attempt fails. Ten slots then send 1.9 requests a
  second to a consumer that can start one, so the line only grows. Backoff and jitter cannot help, because messages
  are always waiting for a slot.

  The storm ends when the traffic does. The consumer has taken every event, most of them five times, and the bus has
  put those same events in the final DLQ.
