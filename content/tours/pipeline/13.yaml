title: A broker stops, and its messages stay
summary: >-
  Broker 1 stops with messages on its disk. Its clients connect to the other brokers, and they do not move back when it
  starts again. The messages are stranded until the clients reconnect.
section: op-broker-loss
system: pipeline
duration: 26s
settings: {rate: 2.5, readPath: false, procTime: 3s, consumerPins: 4/3/3}
actions:
  - {at: 0s, do: burst 16}
  - {at: 8s, do: kill e1-b1}
  - {at: 13s, do: restart e1-b1}
  - {at: 20s, do: reconnect e1}
focus: [e1-pods, e1-pl, e1-nlb, e1-cluster, e1-b1, e1-b2, e1-b3, e1-nlb-c, e1-pl-c, e1-consumers]
callouts:
  - {at: 0s, until: 8s, part: e1-b1, text: This broker is about to stop.}
  - {at: 8s, until: 13s, part: e1-consumers, text: Its connections have moved to brokers 2 and 3.}
  - {at: 13s, until: 20s, part: e1-b1, text: "It is back, with its messages and no consumer."}
  - {at: 20s, until: 28s, part: e1-b1, text: "The clients reconnect, and the messages move on."}
expect:
  - latencyMaxSeconds > 18
  - delivered == published
  - stuck == 0
