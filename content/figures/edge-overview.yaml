kind: flow
title: An edge and its nodes
description: >-
  The source node sends to the edge, which is an SQS FIFO queue. The target node pulls from it. An operator can move the
  edge to a standby node. If the oldest message is too old, the edge tells the Alert Emitter. If a limit on receives is
  set, a message that passes it goes to the Dead Letter Emitter.
grid:
  - .      alerts .
  - source edge   target
  - .      dead   standby
narrow:
  - source source alerts
  - edge   edge   edge
  - target standby dead
nodes:
  - {id: source, label: Source node, note: sends in order, icon: source, tone: event}
  - {id: edge, label: Edge, note: an SQS FIFO queue, icon: queue, tone: event, count: 6}
  - {id: target, label: Target node, note: deletes what it completes, icon: worker, tone: event}
  - {id: standby, label: Standby node, note: the same message type, icon: worker, dashed: true}
  - {id: alerts, label: Alert Emitter, note: "one alert, one OK", icon: bell, tone: alert}
  - {id: dead, label: Dead Letter Emitter, note: not used by default, icon: cross, tone: dead, dashed: true}
links:
  - {from: source, to: edge, label: send, tone: event}
  - {from: edge, to: target, label: pull, tone: event}
  - {from: edge, to: standby, label: after a move, dashed: true}
  - {from: edge, to: alerts, label: too old, tone: alert, dashed: true}
  - {from: edge, to: dead, label: out of tries, tone: dead, dashed: true}
