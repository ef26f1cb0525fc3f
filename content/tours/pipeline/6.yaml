title: The NLB balances connections, not messages
summary: >-
  The load balancer picks a broker once, when a client connects. Every message on that connection then goes
  to the same broker. Here six pods are pinned 3, 2 and 1, so broker 1 takes in the most. The ten consumers
  are pinned 5, 5 and 0, so broker 3 serves none.
section: op-nlb
system: pipeline
view: artemis
duration: 30s
settings: {rate: 8, readPath: false, kedaMin: 6, kedaMax: 6, podPins: 3/2/1, consumerPins: 5/5/0}
focus: [clients, endpoint, nlb, conn-lines, broker-1, broker-2, broker-3, nlb-c, endpoint-c, consumers]
callouts:
  - {at: 0s, until: 7s, part: nlb, text: Each line is one connection. It keeps its broker for life.}
  - {at: 7s, until: 14s, part: broker-1, text: Three of the six pods send here.}
  - {at: 14s, until: 22s, part: broker-3, text: "One pod sends here, but no consumer is connected."}
  - {at: 22s, part: consumers, text: The consumers share brokers 1 and 2.}
expect:
  - arrivalsB1 > arrivalsB2
  - arrivalsB2 > arrivalsB3
  - arrivalsB3 > 0
  - storedB3 == 0
  - delivered == published
