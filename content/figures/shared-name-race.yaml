kind: sequence
title: One queue name in both regions makes duplicates
description: >-
  Both regions read events.queue. The broker in us-east-1 delivers a message and mirrors it. In us-east-2 the copy lands in
  the queue that the local consumers read, and an idle one takes it. The mirrored ack comes too late, because an ack cannot
  remove a copy that a consumer holds. Both consumers process the message.
actors:
  - {id: near, label: Consumer, note: us-east-1, icon: worker, tone: message}
  - {id: source, label: events.queue, note: us-east-1, icon: queue, tone: message}
  - {id: target, label: events.queue, note: us-east-2, icon: queue, tone: copy}
  - {id: far, label: Consumer, note: us-east-2, icon: worker, tone: copy}
steps:
  - {from: source, to: near, label: Deliver the message, tone: message}
  - {from: source, to: target, label: Mirror the message, tone: copy}
  - label: Two consumers hold the same message
    tone: warn
    steps:
      - {from: target, to: far, label: An idle consumer takes the copy, tone: copy}
      - {from: near, to: source, label: Ack, tone: ok, dashed: true}
  - {from: source, to: target, label: "Mirror the ack: too late", tone: ack, dashed: true}
  - {at: far, label: Process it a second time, tone: bad}
