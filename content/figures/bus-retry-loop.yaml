kind: flow
title: The retry loop of one consumer
description: >-
  A message from the buffer queue gets one attempt. If that fails, it goes through the buffer DLQ to the failure handler.
  With no attempts or no time left, it goes to the final DLQ. Otherwise the handler chooses a wait. A short wait is an SQS
  delay, and a long one is a schedule. Both lead back to the buffer queue.
grid:
  - buffer    attempt done
  - wait      dlq     .
  - wait      left    final
narrow:
  - buffer attempt done
  - wait   dlq     dlq
  - wait   left    left
  - .      final   final
nodes:
  - {id: buffer, label: Buffer queue, note: one receive, icon: queue, tone: event}
  - {id: attempt, label: Attempt, note: by the egress, icon: worker, tone: request}
  - {id: done, shape: round, label: Delivered, icon: check, tone: ok}
  - {id: dlq, label: Buffer DLQ, note: when the visibility timeout ends, icon: queue, tone: dead}
  - {id: left, shape: decision, label: Attempts and time left?, note: "{{setting bus maxAttempts}} attempts in {{setting bus retryWindow}}"}
  - {id: wait, label: Wait, note: "an SQS delay up to 15 minutes, or else the Scheduler", icon: clock, tone: retry}
  - {id: final, shape: round, label: Final DLQ, note: the owner is told, icon: bell, tone: dead}
links:
  - {from: buffer, to: attempt, tone: event}
  - {from: attempt, to: done, tone: ok}
  - {from: attempt, to: dlq, label: fails, tone: fail}
  - {from: dlq, to: left, label: the handler reads it, tone: dead}
  - {from: left, to: wait, label: "yes", tone: retry}
  - {from: left, to: final, label: "no", tone: dead}
  - {from: wait, to: buffer, tone: retry}
