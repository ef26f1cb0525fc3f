kind: flow
title: The four ways in which a poison message leaves an edge
description: >-
  A poison message blocks its group until one of four things occurs. If the node is fixed, it is delivered. If it passes
  maxReceiveCount, it becomes a dead letter. If an operator purges the edge, it is dropped with all other messages. If
  nothing is done, SQS deletes it at the end of the retention period.
grid:
  - poison poison poison poison
  - fixed  dead   purged expired
narrow:
  - poison fixed
  - poison dead
  - poison purged
  - poison expired
nodes:
  - {id: poison, label: Poison message, note: blocks its group, icon: queue, tone: poison}
  - {id: fixed, shape: round, label: Delivered, note: "in order, with no gap", icon: check, tone: ok}
  - {id: dead, shape: round, label: Dead letter, note: "a gap, and a record of it", icon: queue, tone: dead}
  - {id: purged, shape: round, label: Dropped, note: with all the good messages, icon: cross, tone: dropped}
  - {id: expired, shape: round, label: Lost, note: "a gap, and no record", icon: cross, tone: lost}
links:
  - {from: poison, to: fixed, label: a fix, tone: ok}
  - {from: poison, to: dead, label: a limit, tone: dead}
  - {from: poison, to: purged, label: a purge, tone: dropped}
  - {from: poison, to: expired, label: "{{setting edge retention}}", tone: lost}
