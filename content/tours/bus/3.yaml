title: The retry loop
summary: >-
  The consumer is down. A failed message drops to the buffer DLQ, and the failure handler sends it back with a delay.
  The delay doubles each time: 1, 2, then 4 s. The fourth attempt finds the consumer up again.
section: bus-retry-loop
system: bus
duration: 22s
settings: {rate: 0, producers: 1, consumers: 1, jitter: none, visibilityTimeout: 0, hopTime: 0.5s}
actions:
  - {at: 0s, do: kill c1}
  - {at: 0.5s, do: publish}
  - {at: 16s, do: restart c1}
focus: [router, c1-stack, c1-buffer, c1-egress, c1, c1-dlq, c1-handler, c1-scheduler, c1-final, c1-owner]
callouts:
  - {at: 0s, until: 3.5s, part: c1, text: The endpoint refuses each request.}
  - {at: 3.5s, until: 9s, part: c1-handler, text: The handler picks a wait and sends the message back.}
  - {at: 9s, until: 16s, part: c1-buffer, text: It waits here. Each wait is twice the last.}
  - {at: 16s, part: c1, text: The consumer is back in time for attempt 4.}
expect:
  - attempts == 4
  - viaDelay == 3
  - delivered == 1
  - finalDlq == 0
