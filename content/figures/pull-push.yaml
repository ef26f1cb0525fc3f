kind: flow
title: A pod pulls, and a broker pushes
description: >-
  With SQS, the pod starts each transfer: it sends ReceiveMessage, and the answer holds the message. With Artemis, the
  consumer connects once. From then on the broker starts each transfer, until the buffer of the consumer is full.
grid:
  - sqs    pod
  - broker consumer
narrow:
  - sqs    pod
  - broker consumer
nodes:
  - {id: sqs, label: SQS queue, note: only answers, icon: queue, tone: event}
  - {id: pod, label: Pod, note: asks when it is free, icon: pods, tone: event}
  - {id: broker, label: Broker, note: sends unasked, icon: broker, tone: message}
  - {id: consumer, label: Consumer, note: keeps a buffer, icon: worker, tone: message}
groups:
  - {label: "Pull, over HTTP", nodes: [sqs, pod]}
  - {label: "Push, over one Core connection", nodes: [broker, consumer]}
links:
  - {from: pod, to: sqs, label: "ReceiveMessage, every time", dashed: true}
  - {from: sqs, to: pod, label: the answer holds the message, tone: event}
  - {from: consumer, to: broker, label: "connects, one time only", dashed: true}
  - {from: broker, to: consumer, label: each message as it arrives, tone: message}
