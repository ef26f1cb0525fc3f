title: Address, queue, one consumer
summary: >-
  A pod sends to an address, and not to a queue. The address is multicast: each queue that is bound to it gets a copy.
  Here there is one queue. Its consumers compete, and the broker pushes each message to only one of them.
section: op-address
system: pipeline
view: artemis
duration: 20s
speed: 0.75
settings: {rate: 0, readPath: false, kedaMin: 6, kedaMax: 6, podPins: 3/2/1, consumerPins: 5/5/0}
actions:
  - {at: 0s, do: publish}
  - {at: 4s, set: {rate: 1.5}}
focus: [clients, endpoint, nlb, address, queue, nlb-c, endpoint-c, consumers]
callouts:
  - {at: 0s, until: 2.2s, part: clients, text: One pod is about to send a message.}
  - {at: 2.2s, until: 5s, part: address, text: The address copies it to each bound queue.}
  - {at: 5s, until: 10s, part: queue, text: The queue pushes it at once. No consumer has to ask.}
  - {at: 10s, until: 18s, part: consumers, text: Each message makes one consumer busy.}
expect:
  - deliveriesPerEvent == 1
  - delivered == published
