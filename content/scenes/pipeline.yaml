legend:
  - {token: event, text: Event (SNS or SQS)}
  - {token: message, text: Avro message}
  - {token: copy, text: Mirror copy or replicated row}
  - {token: ack, text: Mirrored ack}
  - {token: request, text: HTTP request}
  - {token: sql, text: SQL read or write}
  - {token: query, text: Read query}
  - {token: ok, text: 2xx or an answer}
  - {token: fail, text: 4xx or 5xx}
  - {token: poison, text: Poison message}
  - {token: dead, text: To a dead-letter queue}
  - {token: archive, text: To S3}
looks:
  - {look: visible, text: Visible in SQS}
  - {look: inFlight, text: In flight}
  - {look: held, text: On a broker}
  - {look: copy, text: Mirror copy}
  - {look: row, text: Row}
  - {look: behind, text: Row not yet replicated}
  - {look: dead, text: Dead letter}
  - {look: idle, text: Idle}
  - {look: busy, text: Working}
  - {look: waiting, text: Waiting for the API}
  - {look: load, text: A dot for each request}
  - {look: starting, text: Starting}
  - {look: stopping, text: Stopping}
  - {look: standby, text: On standby}
  - {look: failed, text: Just failed}

views:
  - id: system
    title: Both regions
    parts:
      - {id: producer, form: source, label: Producer, at: [66, 384]}
    links:
      - {from: e1-sns bottom 24, to: e2-sqs top, via: [y 330], part: cross-fan, tone: event, dashed: true,
         label: "Cross-region\nsubscription", labelAt: [246, 384], active: fanout == oneTopic}
      - {from: e1-b1 left 18, to: e2-b1 left -18, via: [x 552], part: mirror-1, tone: copy, arrows: both,
         label: Mirror B1, labelSide: left, active: mirroring != false}
      - {from: e1-b2 left 21, to: e2-b2 left -21, via: [x 564], part: mirror-2, tone: copy, arrows: both,
         label: Mirror B2, active: mirroring != false}
      - {from: e1-b3 bottom, to: e2-b3 top, part: mirror-3, tone: copy, arrows: both,
         label: Mirror B3, active: mirroring != false}

      # Writes and replication follow the writer.
      - {from: e2-api top 30, to: aurora-e1-1 left 26, part: cross-write, tone: sql, label: "Cross-region\nwrite",
         labelAt: [1106, 384], active: [aurora-e1-2.role != writer, aurora-e2-1.role != writer]}
      - {from: e2-api top 30, to: aurora-e1-2 left 26, via: [y 318, x 1212], part: cross-write, tone: sql,
         active: aurora-e1-2.role == writer}
      - {from: e1-api bottom 30, to: aurora-e2-1 left -26, part: cross-write, tone: sql, active: aurora-e2-1.role == writer}
      - {from: aurora-e1-1 bottom -40, to: aurora-e2-1 top -40, part: aurora-repl, tone: copy, arrows: none,
         label: "Global Database\nreplication"}
      - {from: aurora-e1-2 right, to: aurora-e2-1 right, via: [x 1394], part: aurora-repl, tone: copy, arrows: none,
         active: aurora-e1-2.role == writer}
      - {from: aurora-e1-1 top, to: aurora-e1-2 bottom, tone: copy, arrows: none}
      - {from: e1-api, to: aurora-e1-1, curve: true, tone: sql}
      - {from: e1-api, to: aurora-e1-2, curve: true, tone: sql, dashed: true}
      - {from: e2-api, to: aurora-e2-1, curve: true, tone: sql, dashed: true}
    sets:
      - copies:
          - {with: {r: e1, region: us-east-1, place: N. Virginia}}
          - {with: {r: e2, region: us-east-2, place: Ohio}, mirror: 384}
        parts:
          - {id: "{r}-plate", form: plate, label: "{region}", note: "{place}", labelSide: top, at: [702, 182], size: [1404, 348]}
          - {id: "{r}-sns", form: topic, label: SNS topic, at: [66, 236], size: [104, 48]}
          - {id: "{r}-other", form: store, label: Other team, tone: event, unit: held, at: [66, 116], size: [104, 62]}
          - {id: "{r}-sqs", form: queue, label: SQS queue, at: [200, 236]}
          - {id: "{r}-sqs-dlq", form: store, label: SQS DLQ, unit: dead, at: [200, 116]}
          - {id: "{r}-pods", form: pool, label: KEDA pods, at: [358, 236]}
          - {id: "{r}-pl", form: endpoint, label: PrivateLink, labelSide: bottom, at: [448, 236]}
          - {id: "{r}-nlb", form: balancer, label: NLB, labelSide: top, at: [492, 236]}
          - {id: "{r}-cluster", form: group, label: Artemis cluster, tone: message, labelSide: top, at: [640, 224], size: [200, 244]}
          - {id: "{r}-b1", form: broker, label: Broker 1, tone: pin-1, at: [646, 162]}
          - {id: "{r}-b2", form: broker, label: Broker 2, tone: pin-2, at: [646, 236]}
          - {id: "{r}-b3", form: broker, label: Broker 3, tone: pin-3, at: [646, 310]}
          - {id: "{r}-art-dlq", form: store, label: Artemis DLQ, unit: dead, at: [682, 54], size: [120, 62]}
          - {id: "{r}-art-dlq-proc", form: pool, label: DLQ processor, note: copies to S3, tone: storage, at: [834, 54], size: [136, 62]}
          - {id: "{r}-s3", form: bucket, label: S3 bucket, unit: archived, at: [982, 54], size: [112, 62]}
          - {id: "{r}-nlb-c", form: balancer, label: NLB, labelSide: top, at: [792, 236]}
          - {id: "{r}-pl-c", form: endpoint, label: PrivateLink, labelSide: bottom, at: [838, 236]}
          - {id: "{r}-consumers", form: pool, label: Consumers, at: [928, 236]}
          - {id: "{r}-alb", form: balancer, label: ALB, tone: request, labelSide: bottom, at: [1024, 236]}
          - {id: "{r}-api", form: pool, label: API, tone: request, at: [1120, 236]}
          - {id: "{r}-query-api", form: pool, label: Query API, tone: reader, at: [1120, 96], size: [108, 84], when: readPath != false}
          - {id: "{r}-ui-center", form: screen, label: Center, at: [1300, 40], size: [152, 40], when: readPath != false}
          - {id: "{r}-ui-cube", form: screen, label: Cube, at: [1300, 86], size: [152, 40], when: readPath != false}
        links:
          - {from: producer top, to: "{r}-sns bottom", tone: event}
          - {from: "{r}-sns", to: "{r}-other", tone: event}
          - {from: "{r}-sns", to: "{r}-sqs", tone: event}
          - {from: "{r}-sqs", to: "{r}-sqs-dlq", tone: dead, dashed: true}
          - {from: "{r}-sqs", to: "{r}-pods", tone: event, pull: true, label: "PULL\nHTTP"}
          - {from: "{r}-pods", to: "{r}-pl", arrows: none}
          - {from: "{r}-pl", to: "{r}-nlb", arrows: none}
          - {from: "{r}-nlb", to: "{r}-b1", curve: true}
          - {from: "{r}-nlb", to: "{r}-b2", curve: true}
          - {from: "{r}-nlb", to: "{r}-b3", curve: true}
          - {from: "{r}-b1", to: "{r}-b2", tone: message, arrows: none}
          - {from: "{r}-b2", to: "{r}-b3", tone: message, arrows: none}
          - {from: "{r}-b1 right 20", to: "{r}-b3 right -20", via: [x 722], tone: message, arrows: none, quiet: true}
          - {from: "{r}-b1 right -20", to: "{r}-art-dlq bottom 48", tone: dead, dashed: true}
          - {from: "{r}-b2 right -22", to: "{r}-art-dlq bottom 48", tone: dead, dashed: true, quiet: true}
          - {from: "{r}-b3 right -22", to: "{r}-art-dlq bottom 48", tone: dead, dashed: true, quiet: true}
          - {from: "{r}-art-dlq", to: "{r}-art-dlq-proc", tone: dead}
          - {from: "{r}-art-dlq-proc", to: "{r}-s3", tone: archive}
          - {from: "{r}-b1", to: "{r}-nlb-c", curve: true, arrows: none}
          - {from: "{r}-b2", to: "{r}-nlb-c", curve: true, arrows: none}
          - {from: "{r}-b3", to: "{r}-nlb-c", curve: true, arrows: none}
          - {from: "{r}-nlb-c", to: "{r}-pl-c", arrows: none}
          - {from: "{r}-pl-c", to: "{r}-consumers", tone: message, label: "PUSH\nCore", labelAt: [846, 188]}
          - {from: "{r}-consumers", to: "{r}-alb", tone: request}
          - {from: "{r}-alb", to: "{r}-api", tone: request}
          - {from: "{r}-ui-center", to: "{r}-query-api right -10", curve: true, tone: query}
          - {from: "{r}-ui-cube", to: "{r}-query-api right 10", curve: true, tone: query}
          - {from: "{r}-query-api left 20", to: "{r}-alb top", tone: query}
        connections:
          - {pool: "{r}-pods", targets: ["{r}-b1", "{r}-b2", "{r}-b3"]}
          - {pool: "{r}-consumers", targets: ["{r}-b1", "{r}-b2", "{r}-b3"]}
      - parts:
          - {id: e1-aurora, form: group, label: Aurora, tone: sql, at: [1300, 231], size: [172, 234]}
          - {id: aurora-e1-2, form: database, label: e1-2, at: [1300, 187]}
          - {id: aurora-e1-1, form: database, label: e1-1, at: [1300, 293]}
          - {id: e2-aurora, form: group, label: Aurora, tone: sql, labelSide: bottom, at: [1300, 487], size: [172, 134]}
          - {id: aurora-e2-1, form: database, label: e2-1, at: [1300, 475]}

  - id: artemis
    title: Inside Artemis
    parts:
      - {id: clients, form: pool, label: Producer pods, shows: e1-pods, stands: e1-pods, at: [62, 312], size: [136, 116]}
      - {id: endpoint, form: endpoint, label: "Interface\nendpoint", stands: e1-pl, at: [170, 312], size: [26, 68]}
      - {id: nlb, form: balancer, label: NLB, stands: e1-nlb, at: [226, 312], size: [30, 76]}
      - {id: nlb-c, form: balancer, label: NLB, stands: e1-nlb-c, at: [1030, 312], size: [30, 76]}
      - {id: endpoint-c, form: endpoint, label: "Interface\nendpoint", stands: e1-pl-c, at: [1086, 312], size: [26, 68]}
      - {id: consumers, form: pool, label: Consumers, shows: e1-consumers, stands: e1-consumers, at: [1196, 312], size: [136, 116]}
      - {id: remote, form: plate, label: us-east-2, note: mirror targets, shows: e2-plate, at: [1146, 535], size: [236, 258]}
    links:
      - {from: clients, to: endpoint, arrows: none}
      - {from: endpoint, to: nlb, arrows: none}
      - {from: nlb, to: address-1, curve: true, via: [x 243, x 326], part: conn-lines, label: "Pinned\nconnections", labelAt: [230, 176]}
      - {from: nlb, to: address-2, curve: true, via: [x 243, x 326], part: conn-lines}
      - {from: nlb, to: address-3, curve: true, via: [x 243, x 326], part: conn-lines}
      - {from: queue-1 bottom, to: queue-2 top, part: bridges, tone: message, arrows: both, label: Core bridges, labelAt: [550, 205]}
      - {from: queue-2 bottom, to: queue-3 top, part: bridges, tone: message, arrows: both}
      - {from: queue-1 right 30, to: queue-3 right -30, via: [x 679], part: bridges, tone: message, arrows: both}
      - {from: nlb-c, to: endpoint-c, arrows: none}
      - {from: endpoint-c, to: consumers, tone: message, label: PUSH · Core, labelAt: [1070, 256]}
    connections:
      - {pool: clients, targets: [address-1, address-2, address-3], part: conn-lines}
      - {pool: consumers, targets: [queue-1, queue-2, queue-3]}
    sets:
      # Each pair of brokers has a channel, x, which the mirror uses in both directions.
      - copies:
          - {with: {k: 1, x: 916, y: 478}}
          - {with: {k: 2, x: 902, y: 338}, shift: [0, 210]}
          - {with: {k: 3, x: 888, y: 198}, shift: [0, 420]}
        parts:
          - {id: "broker-{k}", form: group, label: "Broker {k}", tone: "pin-{k}", shows: "e1-b{k}", note: no connections,
             counts: ["{producers} pod(s)", "{consumers} consumer(s)"], at: [597, 100], size: [550, 188]}
          - {id: "address-{k}", part: address, form: topic, label: use1.address, note: multicast, tone: message, through: true,
             at: [416, 102], size: [164, 44]}
          - {id: "queue-{k}", part: queue, form: queue, label: use1.queue, tone: message, unit: held, shows: "e1-b{k}",
             stands: "e1-b{k}", gauges: {visible: stored}, at: [594, 102], size: [128, 124]}
          - {id: "dla-{k}", part: dla, form: store, label: Dead-letter address, unit: dead, shows: "e1-b{k}", stands: e1-art-dlq,
             gauges: {stored: dead}, at: [416, 159], size: [164, 56]}
          - {id: "standby-{k}", part: queue, form: store, label: Standby copies, tone: copy, unit: from us-east-2, shows: "e1-b{k}",
             stands: "e1-b{k}", gauges: {stored: copies}, at: [780, 50], size: [160, 56]}
          - {id: "mirror-q-{k}", part: mirror-q, form: store, label: Mirror queue, tone: copy, unit: to send, through: true,
             shows: "e1-b{k}", gauges: {stored: backlog}, at: [780, 150], size: [160, 56]}
          - {id: "remote-{k}", part: remote, form: broker, label: "Broker {k}", tone: "pin-{k}", shows: "e2-b{k}", stands: "e2-b{k}",
             at: [1146, "{y}"], size: [208, 60]}
        links:
          - {from: "address-{k}", to: "queue-{k}", tone: message}
          - {from: "queue-{k} left 50", to: "dla-{k}", tone: dead, dashed: true}
          - {from: "queue-{k} right 51", to: "mirror-q-{k}", tone: copy}
          - {from: "mirror-q-{k} right 3", to: "remote-{k} left", via: ["x {x}"], tone: copy}
          - {from: "remote-{k} left", to: "standby-{k} right", via: ["x {x}"], tone: copy}
          - {from: "queue-{k}", to: nlb-c, curve: true, via: [x 924, x 1013], arrows: none}
