title: One event, a copy for each rule
summary: >-
  In PostNL's design, an event is stored, routed and archived. Each consumer whose rule matches gets a copy in its own
  queue, and its own egress delivers it. Here consumer 1 wants every event, and consumer 2 every second one.
section: bus-journey
system: bus
duration: 20s
settings: {rate: 0, consumers: 2, hopTime: 0.6s}
actions:
  - {at: 0.5s, do: publish}
  - {at: 5.5s, do: publish}
  - {at: 10s, set: {rate: 1}}
callouts:
  - {at: 0s, until: 2.8s, part: p1-ingress, text: The event is stored before anything else.}
  - {at: 2.8s, until: 5.5s, part: c1-egress, text: Only one rule matches. This egress delivers the copy.}
  - {at: 5.5s, until: 10s, part: router, text: The second event matches both rules.}
  - {at: 10s, until: 15s, part: archive, text: The archive keeps each event for 3 days.}
expect:
  - published == 12
  - deliveredC1 == 12
  - deliveredC2 == 6
  - attempts == owed
