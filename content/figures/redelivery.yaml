kind: flow
title: What Artemis does after a failed delivery
description: >-
  The broker delivers a message. If the API answers 2xx, the consumer acks. If not, the consumer rolls back. While
  attempts remain, the broker waits for the redelivery delay and delivers again. After the last attempt, the message goes
  to the dead-letter queue if there is a dead-letter address with a queue bound to it. Otherwise the broker discards it.
grid:
  - deliver answered acked
  - wait    remain   .
  - lost    address  dlq
narrow:
  - deliver deliver  deliver
  - wait    answered acked
  - wait    remain   remain
  - address address  address
  - lost    dlq      dlq
nodes:
  - {id: deliver, label: Deliver, note: uses one attempt, icon: broker, tone: message}
  - {id: answered, shape: decision, label: Did the API answer 2xx?}
  - {id: acked, shape: round, label: Acked, note: the message is done, icon: check, tone: ok}
  - {id: remain, shape: decision, label: Attempts left?, note: "{{setting pipeline maxDeliveryAttempts preset=production}} in all by default; demo: {{setting pipeline maxDeliveryAttempts}}"}
  - {id: wait, label: Wait, note: "redelivery-delay, times its multiplier, up to its cap", icon: clock, tone: retry}
  - {id: address, shape: decision, label: Dead-letter address?, note: with a queue bound to it}
  - {id: dlq, shape: round, label: Dead-lettered, note: you can send it again, icon: queue, tone: dead}
  - {id: lost, shape: round, label: Discarded, note: the event is lost, icon: cross, tone: lost}
links:
  - {from: deliver, to: answered, tone: message}
  - {from: answered, to: acked, label: "yes", tone: ok}
  - {from: answered, to: remain, label: "no", tone: fail}
  - {from: remain, to: wait, label: "yes", tone: retry}
  - {from: wait, to: deliver, tone: retry}
  - {from: remain, to: address, label: "no", tone: fail}
  - {from: address, to: dlq, label: "yes", tone: dead}
  - {from: address, to: lost, label: "no", tone: lost}
