kind: flow
title: The NLB pins each connection to one broker
description: >-
  An example. Six pods connect through the NLB, which pins three to broker 1, two to broker 2 and one to broker 3. Ten
  consumers connect in the same way: five to broker 1, five to broker 2 and none to broker 3. A connection stays on its
  broker until it closes.
grid:
  - pods1 nlb b1 nlbC workers1
  - pods2 nlb b2 nlbC workers2
  - pods3 nlb b3 nlbC none
nodes:
  - {id: pods1, label: 3 pods, count: 3, tone: pin-1}
  - {id: pods2, label: 2 pods, count: 2, tone: pin-2}
  - {id: pods3, label: 1 pod, count: 1, tone: pin-3}
  - {id: nlb, label: NLB, note: picks a broker once for each connection, icon: balancer}
  - {id: b1, label: Broker 1, icon: broker, tone: pin-1}
  - {id: b2, label: Broker 2, icon: broker, tone: pin-2}
  - {id: b3, label: Broker 3, icon: broker, tone: pin-3}
  - {id: nlbC, label: NLB, note: does not know which broker has messages, icon: balancer}
  - {id: workers1, label: 5 consumers, count: 5, tone: pin-1}
  - {id: workers2, label: 5 consumers, count: 5, tone: pin-2}
  - {id: none, note: "No consumer\non broker 3", dashed: true}
links:
  - {from: pods1, to: nlb, tone: pin-1}
  - {from: pods2, to: nlb, tone: pin-2}
  - {from: pods3, to: nlb, tone: pin-3}
  - {from: nlb, to: b1, tone: pin-1}
  - {from: nlb, to: b2, tone: pin-2}
  - {from: nlb, to: b3, tone: pin-3}
  - {from: b1, to: nlbC, tone: pin-1}
  - {from: b2, to: nlbC, tone: pin-2}
  - {from: nlbC, to: workers1, tone: pin-1}
  - {from: nlbC, to: workers2, tone: pin-2}
