legend:
  - {token: event, text: Message}
  - {token: poison, text: Poison message}
  - {token: dead, text: Dead letter}
  - {token: alert, text: Alert}
  - {token: ok, text: OK after an alert}
looks:
  - {look: visible, text: Waiting on the edge}
  - {look: inFlight, text: In flight (not visible)}
  - {look: delayed, text: Delayed}
  - {look: blocked, text: A blocked message group}
  - {look: dead, text: Dead letter}
  - {look: idle, text: Idle}
  - {look: busy, text: Working}
  - {look: standby, text: No edge leads here}
  - {look: failed, text: Just failed}

views:
  - id: system
    title: The edge
    parts:
      - {id: own-type, part: message-type, form: plate, label: One message type, note: an edge can join these nodes,
         at: [410, 240], size: [820, 256]}
      - {id: source, form: source, label: Source node, note: sends in order, at: [78, 252], size: [128, 48]}
      - {id: edge, form: queue, label: Edge, note: an SQS FIFO queue, at: [364, 252], size: [304, 180]}
      - {id: target, form: pool, label: Target node, note: none done, calm: receiving, at: [728, 200], size: [148, 62]}
      - {id: standby, form: pool, label: Standby node, note: none done, calm: receiving, at: [728, 304], size: [148, 62]}
      - {id: alert-emitter, form: alarm, label: Alert Emitter, calm: OK, at: [450, 54], size: [168, 48]}
      - {id: dead-letter-emitter, form: store, label: Dead Letter Emitter, unit: dead, at: [450, 438], size: [168, 62]}
      - {id: other-type, part: message-type, form: plate, label: Another type, at: [726, 438], size: [188, 112]}
      - {id: billing, form: pool, label: Billing node, note: not for this edge, at: [728, 451], size: [148, 62]}
    links:
      - {from: source, to: edge, tone: event, label: SEND}
      - {from: edge right -52, to: target, tone: event, pull: true, label: PULL, active: standby.status != receiving}
      - {from: edge right 52, to: standby, tone: event, pull: true, label: After a move, active: standby.status == receiving}
      - {from: edge top 86, to: alert-emitter bottom, tone: alert, dashed: true, label: Oldest message too old, labelAt: [528, 95]}
      - {from: edge bottom 86, to: dead-letter-emitter top, tone: dead, dashed: true, label: Past maxReceiveCount,
         labelAt: [378, 388], active: maxReceiveCount != forever}
