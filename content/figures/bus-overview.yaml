kind: flow
title: The path of an event through the bus
description: >-
  A producer sends an event to its own ingress queue. The router takes it from there and puts it in the archive. Each
  consumer whose rule matches gets a copy in its own buffer queue. Its own egress sends that copy to its endpoint. Only the
  router and the archive are shared.
grid:
  - producer . buffer1 egress1 end1
  - ingress router buffer2 egress2 end2
  - . archive . . .
narrow:
  - producer ingress
  - archive  router
  - buffer1  buffer2
  - egress1  egress2
  - end1     end2
nodes:
  - {id: producer, label: Producer, note: sends once, icon: source, tone: event}
  - {id: ingress, label: Ingress queue, note: stores first, icon: queue, tone: event}
  - {id: router, label: Router, note: a copy for each rule, icon: topic, tone: event}
  - {id: archive, label: Archive, note: "keeps {{setting bus archiveRetention}}", icon: bucket, tone: archive}
  - {id: buffer1, label: Buffer queue, icon: queue, tone: event}
  - {id: egress1, label: Egress, icon: worker, tone: request}
  - {id: end1, label: Endpoint, note: HTTPS, icon: service}
  - {id: buffer2, label: Buffer queue, icon: queue, tone: event}
  - {id: egress2, label: Egress, icon: worker, tone: request}
  - {id: end2, label: Endpoint, note: SQS, icon: queue}
groups:
  - {label: Consumer 1, nodes: [buffer1, egress1, end1]}
  - {label: Consumer 2, nodes: [buffer2, egress2, end2]}
links:
  - {from: producer, to: ingress, tone: event}
  - {from: ingress, to: router, tone: event}
  - {from: router, to: archive, tone: archive, both: true}
  - {from: router, to: buffer1, tone: event}
  - {from: router, to: buffer2, tone: event}
  - {from: buffer1, to: egress1, tone: event}
  - {from: egress1, to: end1, tone: request}
  - {from: buffer2, to: egress2, tone: event}
  - {from: egress2, to: end2, tone: event}
