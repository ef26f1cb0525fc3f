kind: flow
title: One publish, one copy for each subscription
description: >-
  The producer publishes one event to the SNS topic. Our queue gets one copy, and the queue of another team gets its own.
  If SNS cannot deliver a copy, it retries a server error but not a refusal. It then puts the copy in the dead-letter
  queue of that subscription. Without such a queue, the copy is lost.
grid:
  - .        .     ours
  - producer topic theirs
  - .        dlq   .
narrow:
  - producer producer producer
  - topic    topic    topic
  - ours     theirs   dlq
nodes:
  - {id: producer, label: Producer, note: one event, icon: source, tone: event}
  - {id: topic, label: SNS topic, note: keeps no history, icon: topic, tone: event}
  - {id: ours, label: Our queue, note: feeds this pipeline, icon: queue, tone: event}
  - {id: theirs, label: Other team’s queue, note: has no effect on ours, icon: queue}
  - {id: dlq, label: Subscription DLQ, note: if you set one, icon: queue, tone: dead, dashed: true}
links:
  - {from: producer, to: topic, label: publish, tone: event}
  - {from: topic, to: ours, label: a copy, tone: event}
  - {from: topic, to: theirs, label: a copy, tone: event}
  - {from: topic, to: dlq, label: "refused, or out of retries", tone: dead, dashed: true}
