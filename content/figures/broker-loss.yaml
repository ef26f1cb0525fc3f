kind: flow
title: When a broker stops, its clients move and its messages stay
caption: When a broker stops, its clients move and its messages stay. Each square is a stored message.
description: >-
  Before the failure, the NLB has connections to three brokers, and each broker stores its own messages. After broker 1
  stops, its clients connect again, if they are set to, and the NLB pins them to brokers 2 and 3. The messages on broker 1
  are stranded on its disk until it starts again.
grid:
  - nlbA a1 nlbB b1
  - nlbA a2 nlbB b2
  - nlbA a3 nlbB b3
nodes:
  - {id: nlbA, label: NLB, note: clients on three brokers, icon: balancer}
  - {id: a1, label: Broker 1, note: in service, count: 3, tone: pin-1}
  - {id: a2, label: Broker 2, note: in service, count: 3, tone: pin-2}
  - {id: a3, label: Broker 3, note: in service, count: 3, tone: pin-3}
  - {id: nlbB, label: NLB, note: clients that reconnect get a new pin, icon: balancer}
  - {id: b1, label: Broker 1, note: "down, with\nits messages", count: 3, tone: bad, dashed: true}
  - {id: b2, label: Broker 2, note: gains clients, count: 3, tone: pin-2}
  - {id: b3, label: Broker 3, note: gains clients, count: 3, tone: pin-3}
groups:
  - {label: Before, nodes: [nlbA, a1, a2, a3]}
  - {label: After, nodes: [nlbB, b1, b2, b3]}
links:
  - {from: nlbA, to: a1, tone: pin-1}
  - {from: nlbA, to: a2, tone: pin-2}
  - {from: nlbA, to: a3, tone: pin-3}
  - {from: nlbB, to: b2, tone: pin-2}
  - {from: nlbB, to: b2, tone: pin-1}
  - {from: nlbB, to: b3, tone: pin-3}
  - {from: nlbB, to: b3, tone: pin-1}
