title: A hung consumer harms only itself
summary: >-
  Consumer 1 takes requests and never answers, so each one holds an egress slot until the timeout. Its slots fill and
  its queue grows. Consumer 2 has a stack of its own, and is as fast as before.
section: bus-isolation
system: bus
duration: 22s
settings: {rate: 3, consumers: 2, concurrency: 6, jitter: none, visibilityTimeout: 0}
actions:
  - {at: 3s, do: hang c1}
  - {at: 20s, do: restart c1}
callouts:
  - {at: 3s, until: 9s, part: c1-egress, text: Each slot waits 5 s for an answer that does not come.}
  - {at: 9s, until: 14s, part: c1-buffer, text: This queue grows.}
  - {at: 14s, until: 20s, part: c2-buffer, text: This one does not.}
expect:
  - timeouts >= 18
  - latencyP99C1Seconds > 10
  - latencyP99C2Seconds == 1.45
  - delivered == owed
