kind: flow
title: The 13 stages of one event
description: >-
  1, the producer publishes. 2, SNS copies the event to each subscription. 3, SQS stores it. 4, a pod receives it. 5, the
  pod converts it to Avro. 6, the pod sends it to a broker. 7, the broker confirms and the pod deletes the event from SQS.
  8, the broker queues the message and mirrors it. 9, the broker pushes it to one consumer. 10, the consumer calls the API.
  11, the API inserts a row on the writer. 12, the API answers 2xx. 13, the consumer acks, and the broker mirrors the ack.
  After an error at stage 12, the consumer rolls back and the message returns to stage 9.
grid:
  - publish  fanout  store   receive
  - queue    delete  send    convert
  - deliver  call    write   .
  - rollback answer  answer  ack
narrow:
  - publish  fanout
  - receive  store
  - convert  send
  - queue    delete
  - deliver  call
  - rollback write
  - answer   answer
  - ack      ack
nodes:
  - {id: publish, number: 1, label: Publish, note: The producer calls SNS, icon: source, tone: event}
  - {id: fanout, number: 2, label: Fan out, note: Each subscription gets a copy, icon: topic, tone: event}
  - {id: store, number: 3, label: Wait, note: SQS holds it until a pod asks, icon: queue, tone: event}
  - {id: receive, number: 4, label: Receive, note: A pod takes it and SQS hides it, icon: pods, tone: event}
  - {id: convert, number: 5, label: Convert, note: The pod builds an Avro record, icon: pods, tone: message}
  - {id: send, number: 6, label: Send, note: Through the NLB to one broker, icon: balancer, tone: message}
  - {id: delete, number: 7, label: Delete, note: "From SQS, once the send is safe", icon: queue, tone: message}
  - {id: queue, number: 8, label: Queue, note: A copy leaves for the other region, icon: broker, tone: message}
  - {id: deliver, number: 9, label: Deliver, note: Pushed to one consumer, icon: worker, tone: message}
  - {id: call, number: 10, label: Call, note: The consumer posts to the API, icon: service, tone: request}
  - {id: write, number: 11, label: Write, note: One row for each event id, icon: database, tone: sql}
  - {id: answer, number: 12, label: Answer, note: The API replies after the commit, icon: service, tone: request}
  - {id: ack, number: 13, label: Ack, note: Both brokers drop the message, icon: check, tone: ok}
  - {id: rollback, label: Roll back, note: The attempt is used, icon: cross, tone: fail, dashed: true}
links:
  - {from: publish, to: fanout, tone: event}
  - {from: fanout, to: store, tone: event}
  - {from: store, to: receive, tone: event}
  - {from: receive, to: convert, tone: event}
  - {from: convert, to: send, tone: message}
  - {from: send, to: delete, tone: message}
  - {from: delete, to: queue, tone: message}
  - {from: queue, to: deliver, tone: message}
  - {from: deliver, to: call, tone: request}
  - {from: call, to: write, tone: sql}
  - {from: write, to: answer, tone: sql}
  - {from: answer, to: ack, tone: ok, label: 2xx}
  - {from: answer, to: rollback, tone: fail, dashed: true, label: error}
  - {from: rollback, to: deliver, tone: fail, dashed: true}
