title: A retry storm, and how to end it
summary: >-
  The consumer is slow for 8 s, and requests wait there until they time out. Their retries then keep it overloaded,
  although the cause has gone. The storm ends when the bus gets fewer slots, and so sends less.
section: bus-storm
system: bus
duration: 45s
speed: 2
settings: {rate: 1.5, producers: 1, consumers: 1, capacity: 2, timeout: 2s, concurrency: 6, jitter: none, visibilityTimeout: 0}
actions:
  - {at: 4s, set: {capacity: 0.5}}
  - {at: 12s, set: {capacity: 2}}
  - {at: 32s, set: {concurrency: 2}}
focus: [router, c1-stack, c1-buffer, c1-egress, c1, c1-dlq, c1-handler, c1-scheduler, c1-final, c1-owner]
callouts:
  - {at: 4s, until: 12s, part: c1, text: The consumer slows down. Requests wait inside it.}
  - {at: 12s, until: 32s, part: c1, text: "Full speed again, but its line still grows."}
  - {at: 32s, until: 52s, part: c1-egress, text: Two slots send less than the consumer can take.}
  - {at: 52s, part: c1-buffer, text: "The backlog waited here, and now it drains."}
expect:
  - lastTimeoutSeconds > 32
  - lastTimeoutSeconds < 60
  - duplicates > 50
  - delivered == published
  - finalDlq == 0
