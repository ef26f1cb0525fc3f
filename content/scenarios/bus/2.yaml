title: Backoff heals a short outage
summary: >-
  Consumer c1 is down for 20 s. Its messages come back after 1, 2, 4 and 8 s until one attempt succeeds.
group: Delivery and retries
system: bus
settings:
  rate: 0.5
  jitter: none
  visibilityTimeout: 0
actions:
  - {at: 10.6s, do: kill c1}
  - {at: 30.6s, do: restart c1}
expect:
  - delivered == 55
  - attempts == 85
  - viaDelay == 30
  - finalDlq == 0
  - latencyMaxSeconds == 22.45
  - latencyP99C2Seconds == 1.45
  - outOfOrder > 0
focus: [c1-buffer, c1, c1-dlq, c1-handler]
compare: [bus/1, bus/3]
story: |
  A failed message goes to the buffer DLQ, and the failure handler sends it back with a delay. The loop takes 1.5 s of
  hops, so attempts come 2.5, 6, 11.5 and 21 s after the first. Ten events meet the outage, and fail 30 times between
  them.

  New events pass those that wait, so the order is gone. The other consumers notice nothing.
