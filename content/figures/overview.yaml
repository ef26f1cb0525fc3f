kind: flow
title: The pipeline in two regions
description: >-
  The producer publishes to an SNS topic in us-east-1 or in us-east-2. The two regions have the same parts. The topic
  fills an SQS queue, and the queue of another team. Pods pull from SQS, convert each event to Avro and send it to three
  Artemis brokers. The brokers push to consumers, which call the API. SQS and Artemis each have a dead-letter queue.
  Each broker mirrors to its partner in the other region. Both APIs write to the one Aurora writer in us-east-1, which
  replicates to a reader in each region.
grid:
  - .       producer producer  .
  - other1  sns1     sns2      other2
  - sqsDlq1 sqs1     sqs2      sqsDlq2
  - .       pods1    pods2     .
  - artDlq1 brokers1 brokers2  artDlq2
  - .       workers1 workers2  .
  - .       api1     api2      .
  - reader1 writer   reader2   .
narrow:
  - producer producer producer producer
  - other1   sns1     sns2     other2
  - sqsDlq1  sqs1     sqs2     sqsDlq2
  - pods1    pods1    pods2    pods2
  - artDlq1  brokers1 brokers2 artDlq2
  - workers1 workers1 workers2 workers2
  - api1     api1     api2     api2
  - reader1  writer   reader2  reader2
nodes:
  - {id: producer, label: Producer, icon: source, tone: event}
  - {id: sns1, label: SNS topic, icon: topic, tone: event}
  - {id: sns2, label: SNS topic, icon: topic, tone: event}
  - {id: other1, label: Other team, dashed: true}
  - {id: other2, label: Other team, dashed: true}
  - {id: sqs1, label: SQS queue, icon: queue, tone: event}
  - {id: sqs2, label: SQS queue, icon: queue, tone: event}
  - {id: sqsDlq1, label: SQS DLQ, tone: dead}
  - {id: sqsDlq2, label: SQS DLQ, tone: dead}
  - {id: pods1, label: Pods, note: convert to Avro, icon: pods, tone: message}
  - {id: pods2, label: Pods, note: convert to Avro, icon: pods, tone: message}
  - {id: brokers1, label: Artemis, note: 3 brokers, icon: broker, tone: message}
  - {id: brokers2, label: Artemis, note: 3 brokers, icon: broker, tone: message}
  - {id: artDlq1, label: Broker DLQ, tone: dead}
  - {id: artDlq2, label: Broker DLQ, tone: dead}
  - {id: workers1, label: Consumers, icon: worker, tone: message}
  - {id: workers2, label: Consumers, icon: worker, tone: message}
  - {id: api1, label: API, icon: service, tone: request}
  - {id: api2, label: API, icon: service, tone: request}
  - {id: writer, label: Writer, note: Aurora e1-1, icon: database, tone: sql}
  - {id: reader1, label: Reader, note: Aurora e1-2, icon: database, tone: copy}
  - {id: reader2, label: Reader, note: Aurora e2-1, icon: database, tone: copy}
groups:
  - {label: us-east-1, nodes: [other1, sns1, sqsDlq1, sqs1, pods1, artDlq1, brokers1, workers1, api1, reader1, writer]}
  - {label: us-east-2, nodes: [other2, sns2, sqsDlq2, sqs2, pods2, artDlq2, brokers2, workers2, api2, reader2]}
links:
  - {from: producer, to: sns1, tone: event}
  - {from: producer, to: sns2, tone: event}
  - {from: sns1, to: other1, tone: event}
  - {from: sns2, to: other2, tone: event}
  - {from: sns1, to: sqs1, tone: event}
  - {from: sns2, to: sqs2, tone: event}
  - {from: sqs1, to: sqsDlq1, tone: dead, dashed: true}
  - {from: sqs2, to: sqsDlq2, tone: dead, dashed: true}
  - {from: sqs1, to: pods1, tone: event, label: pull}
  - {from: sqs2, to: pods2, tone: event, label: pull}
  - {from: pods1, to: brokers1, tone: message, label: through the NLB}
  - {from: pods2, to: brokers2, tone: message, label: through the NLB}
  - {from: brokers1, to: brokers2, tone: copy, both: true, label: mirror}
  - {from: brokers1, to: artDlq1, tone: dead, dashed: true}
  - {from: brokers2, to: artDlq2, tone: dead, dashed: true}
  - {from: brokers1, to: workers1, tone: message, label: push}
  - {from: brokers2, to: workers2, tone: message, label: push}
  - {from: workers1, to: api1, tone: request, label: through the ALB}
  - {from: workers2, to: api2, tone: request, label: through the ALB}
  - {from: api1, to: writer, tone: sql}
  - {from: api2, to: writer, tone: sql}
  - {from: writer, to: reader1, tone: copy}
  - {from: writer, to: reader2, tone: copy}
legend:
  - {label: Event, tone: event}
  - {label: Avro message, tone: message}
  - {label: HTTP call, tone: request}
  - {label: SQL write, tone: sql}
  - {label: Copy, tone: copy}
  - {label: Dead letter, tone: dead, dashed: true}
