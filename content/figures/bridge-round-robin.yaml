kind: flow
title: The cluster takes turns among brokers that have consumers
description: >-
  A pod is pinned to broker 3, which has no consumers. With ON_DEMAND, broker 3 forwards messages 1, 3 and 5 over a bridge
  to broker 1, and messages 2, 4 and 6 to broker 2. Each of the two gets half, however many consumers it has.
grid:
  - .   .  b1 workers1
  - pod b3 .  .
  - .   .  b2 workers2
narrow:
  - pod      pod
  - b3       b3
  - b1       b2
  - workers1 workers2
nodes:
  - {id: pod, label: Pod, note: pinned to broker 3, icon: pods, tone: pin-3}
  - {id: b3, label: Broker 3, note: "has no consumer, so it keeps nothing", icon: broker, tone: pin-3}
  - {id: b1, label: Broker 1, note: stores half, icon: broker, tone: pin-1}
  - {id: b2, label: Broker 2, note: stores half, icon: broker, tone: pin-2}
  - {id: workers1, label: 9 consumers, note: share their half, count: 9, tone: pin-1}
  - {id: workers2, label: 1 consumer, note: has a half to itself, count: 1, tone: pin-2}
links:
  - {from: pod, to: b3, tone: message}
  - {from: b3, to: b1, label: "messages 1, 3, 5…", tone: message}
  - {from: b3, to: b2, label: "messages 2, 4, 6…", tone: message}
  - {from: b1, to: workers1, tone: message}
  - {from: b2, to: workers2, tone: message}
