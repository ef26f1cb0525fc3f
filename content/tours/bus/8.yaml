title: Jitter breaks up the wave
summary: >-
  Twenty events fail together. With the same wait for each, they come back together, as a wave. Then jitter is turned
  on: each wait is drawn at random, and the retries arrive one by one.
section: bus-jitter
system: bus
duration: 1s
settings: {rate: 0, producers: 1, consumers: 1, concurrency: 20, jitter: none, visibilityTimeout: 0, retryBase: 6s, retryCap: 6s}
actions:
  - {at: 0s, do: kill c1}
  - {at: 0.5s, do: burst 20}
  - {at: 15s, set: {jitter: full}}
  - {at: 18s, do: restart c1}
focus: [router, c1-stack, c1-buffer, c1-egress, c1, c1-dlq, c1-handler, c1-scheduler, c1-final, c1-owner]
callouts:
  - {at: 1s, until: 8s, part: c1-buffer, text: "All twenty fail, and all wait for 6 s."}
  - {at: 8s, until: 15s, part: c1-egress, text: So they all come back at once.}
  - {at: 15s, until: 18s, part: c1-handler, text: From now on each wait is from 0 to 6 s.}
  - {at: 18s, part: c1, text: The consumer is back. It gets a trickle.}
expect:
  - peakRetriesPerSecond >= 12
  - attempts == 80
  - delivered == 20
