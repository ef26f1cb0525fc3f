kind: sequence
title: Why a failure holds up the next message
description: >-
  The target receives message 1 and fails, so it does not delete it. While message 1 is in flight, a receive gets nothing,
  although message 2 waits. When the visibility timeout ends, the target receives message 1 again. It succeeds and deletes
  it. Only then does it get message 2.
actors:
  - {id: edge, label: Edge, note: holds 1 and 2, icon: queue, tone: event}
  - {id: target, label: Target node, icon: worker}
steps:
  - {from: edge, to: target, label: Message 1, tone: event}
  - label: "Blocked for the visibility timeout ({{setting edge visibilityTimeout}} by default)"
    tone: warn
    steps:
      - {at: target, label: "Fails, and does not delete", tone: fail}
      - {from: target, to: edge, label: Asks for the next message}
      - {from: edge, to: target, label: "Nothing: 1 is in flight", dashed: true}
  - {from: edge, to: target, label: Message 1 again, tone: retry}
  - {from: target, to: edge, label: "Succeeds, and deletes 1", tone: ok}
  - {from: edge, to: target, label: Message 2, tone: event}
