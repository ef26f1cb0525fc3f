title: The cluster spreads the messages
summary: >-
  Each broker passes new messages in turn to the brokers that have a consumer. Broker 3 has none, so all that arrives
  there crosses a bridge. A message is stored on one broker only: three brokers add capacity, and not copies.
section: op-cluster
system: pipeline
view: artemis
duration: 20s
speed: 0.75
settings: {rate: 8, readPath: false, kedaMin: 6, kedaMax: 6, podPins: 3/2/1, consumerPins: 5/5/0}
focus: [nlb, broker-1, broker-2, broker-3, address, queue, bridges, nlb-c, consumers]
callouts:
  - {at: 0s, until: 6s, part: broker-3, text: "No consumer here, so this broker keeps no new message."}
  - {at: 6s, until: 13s, part: bridges, text: Messages cross to brokers 1 and 2 in turn.}
  - {at: 13s, part: broker-2, text: "Fewer pods than broker 1, but about the same share of the work."}
expect:
  - arrivalsB3 > 0
  - forwarded > arrivalsB3
  - storedB3 == 0
  - arrivalsB1 > arrivalsB2
  - delivered == published
