kind: sequence
title: A mirrored send, its gap, and its ack
description: >-
  A pod sends a message to a broker in us-east-1. The broker stores it, adds it to its mirror queue and confirms the send.
  Until the copy reaches the partner broker in us-east-2, only us-east-1 has the message. The broker then delivers the
  message, the consumer acks, and the mirrored ack removes the copy from the partner.
actors:
  - {id: pod, label: Pod, note: us-east-1, icon: pods, tone: message}
  - {id: consumer, label: Consumer, note: us-east-1, icon: worker, tone: message}
  - {id: broker, label: Broker 1, note: us-east-1, icon: broker, tone: message}
  - {id: partner, label: Broker 1, note: us-east-2, icon: broker, tone: copy}
steps:
  - {from: pod, to: broker, label: Send the message, tone: message}
  - {at: broker, label: "Store it, and add it to the mirror queue", tone: message}
  - label: "The gap: if us-east-1 fails now, us-east-2 has nothing to take over"
    tone: bad
    steps:
      - {from: broker, to: pod, label: Confirm. The pod deletes the event from SQS, tone: ok, dashed: true}
      - {from: broker, to: partner, label: "The copy arrives, after the mirror lag", tone: copy}
  - {from: broker, to: consumer, label: Deliver, tone: message}
  - {from: consumer, to: broker, label: Ack, tone: ok, dashed: true}
  - {from: broker, to: partner, label: Mirror the ack, tone: ack, dashed: true}
  - {at: partner, label: Remove the copy, tone: copy}
