kind: state
title: The states of an SQS message
description: >-
  A new message is visible. A receive puts it in flight and adds 1 to its receive count. If the pod deletes it, it is
  gone. If the visibility timeout ends first, it is visible again. The receive that would pass maxReceiveCount moves it
  to the dead-letter queue.
grid:
  - start visible flight deleted
  - .     dlq     .      .
narrow:
  - start   dlq
  - visible visible
  - flight  flight
  - deleted deleted
nodes:
  - {id: start, shape: start, tone: event}
  - {id: visible, label: Visible, note: any pod can take it, icon: queue, tone: event}
  - {id: flight, label: In flight, note: "hidden for the visibility timeout (demo: {{setting pipeline visibilityTimeout}})", icon: clock, tone: message}
  - {id: deleted, label: Deleted, note: the broker has it now, icon: check, tone: ok}
  - {id: dlq, label: In the DLQ, note: no pod sees it again, icon: cross, tone: dead}
links:
  - {from: start, to: visible, tone: event}
  - {from: visible, to: flight, label: "receive: the count rises", tone: event}
  - {from: flight, to: visible, label: the timeout ends first, tone: retry, dashed: true}
  - {from: flight, to: deleted, label: the pod deletes it, tone: ok}
  - {from: visible, to: dlq, label: "a receive past maxReceiveCount (demo: {{setting pipeline maxReceiveCount}})", tone: dead, dashed: true}
