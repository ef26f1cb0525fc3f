kind: flow
title: A topic in each region, or one topic for both
description: >-
  With a topic in each region, the producer picks one topic, and only the queue of that region gets the event. With one
  topic in us-east-1, the queues of both regions subscribe to it, so the pipeline processes each event two times.
grid:
  - producerA producerA producerB producerB
  - snsA1     snsA2     snsB      snsB
  - sqsA1     sqsA2     sqsB1     sqsB2
narrow:
  - producerA producerA
  - snsA1     snsA2
  - sqsA1     sqsA2
  - producerB producerB
  - snsB      snsB
  - sqsB1     sqsB2
nodes:
  - {id: producerA, label: Producer, icon: source, tone: event}
  - {id: snsA1, label: SNS topic, note: us-east-1, icon: topic, tone: event}
  - {id: snsA2, label: SNS topic, note: us-east-2, icon: topic}
  - {id: sqsA1, label: SQS queue, note: us-east-1, icon: queue, tone: event, count: 1}
  - {id: sqsA2, label: SQS queue, note: us-east-2, icon: queue}
  - {id: producerB, label: Producer, icon: source, tone: event}
  - {id: snsB, label: SNS topic, note: us-east-1, icon: topic, tone: event}
  - {id: sqsB1, label: SQS queue, note: us-east-1, icon: queue, tone: event, count: 1}
  - {id: sqsB2, label: SQS queue, note: us-east-2, icon: queue, tone: event, count: 1}
groups:
  - {label: "A topic in each region: one delivery", nodes: [producerA, snsA1, snsA2, sqsA1, sqsA2]}
  - {label: "One topic: two deliveries", nodes: [producerB, snsB, sqsB1, sqsB2]}
links:
  - {from: producerA, to: snsA1, label: this event, tone: event}
  - {from: producerA, to: snsA2, label: another, dashed: true}
  - {from: snsA1, to: sqsA1, tone: event}
  - {from: snsA2, to: sqsA2, dashed: true}
  - {from: producerB, to: snsB, label: every event, tone: event}
  - {from: snsB, to: sqsB1, tone: event}
  - {from: snsB, to: sqsB2, label: across regions, tone: event}
