kind: sequence
title: A dead letter is acked only when S3 has it
description: >-
  The DLQ processor takes a message from the Artemis dead-letter queue and puts it in the S3 bucket of its region. It acks
  only after S3 answers 200. If it stops in between, the message stays in the queue, and the next try overwrites the same
  object.
actors:
  - {id: dlq, label: Artemis DLQ, icon: queue, tone: dead}
  - {id: processor, label: DLQ processor, icon: worker, tone: archive}
  - {id: s3, label: S3 bucket, icon: bucket, tone: storage}
steps:
  - {from: dlq, to: processor, label: Take one dead letter, tone: dead}
  - {from: processor, to: s3, label: PutObject, tone: archive}
  - label: After a failure here, the next try overwrites the same object
    tone: warn
    steps:
      - {from: s3, to: processor, label: "200", tone: ok, dashed: true}
  - {from: processor, to: dlq, label: Ack, tone: ok, dashed: true}
