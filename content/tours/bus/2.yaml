title: Storage first
summary: >-
  Nobody can ask a producer to send an event again. So each event goes into a queue before the bus does anything with it.
  The router stops for 10 s, and that causes only a delay.
section: bus-storage-first
system: bus
duration: 18s
settings: {rate: 2, consumers: 2}
actions:
  - {at: 3.1s, do: kill router}
  - {at: 13.1s, do: restart router}
focus: [p1, p2, p1-ingress, p2-ingress, router, archive, c1-buffer, c2-buffer]
callouts:
  - {at: 3.1s, until: 7s, part: router, text: The router is down.}
  - {at: 7s, until: 13.1s, part: p1-ingress, text: The ingress queues hold all that is accepted.}
  - {at: 13.1s, part: router, text: "It is back, and nothing is lost."}
expect:
  - maxBacklog >= 30
  - delivered == owed
  - lost == 0
  - duplicates == 0
