title: A router outage, with storage first
summary: >-
  The router is down for 20 s. The ingress queues hold what the producers send, and all of it is delivered.
group: Blast radius
system: bus
actions:
  - {at: 10.1s, do: kill router}
  - {at: 30.1s, do: restart router}
expect:
  - lost == 0
  - delivered == 110
  - duplicates == 0
  - latencyMaxSeconds == 22.25
focus: [p1-ingress, p2-ingress, router]
compare: [bus/13]
story: |
  A producer's job ends when its event is accepted, and nobody can ask it to send again. So the event is stored before
  anything else is done with it.
