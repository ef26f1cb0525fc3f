kind: flow
title: Redrive, drop and replay
description: >-
  A redrive moves the messages of the final DLQ to the buffer queue. A drop deletes them. A replay takes all events of a
  span of time from the archive, delivered or not, and sends those that match the rule to the same buffer queue.
grid:
  - archive buffer final gone
narrow:
  - archive
  - buffer
  - final
  - gone
nodes:
  - {id: archive, label: Archive, note: "all events, delivered or not", icon: bucket, tone: archive}
  - {id: buffer, label: Buffer queue, note: starts at attempt 1, icon: queue, tone: event}
  - {id: final, label: Final DLQ, note: only those that failed, icon: queue, tone: dead}
  - {id: gone, shape: round, label: Dropped, icon: cross, tone: dropped}
links:
  - {from: archive, to: buffer, label: replay, tone: event}
  - {from: final, to: buffer, label: redrive, tone: retry}
  - {from: final, to: gone, label: drop, tone: dropped}
