kind: flow
title: A retry storm feeds itself
description: >-
  A short fault makes a line of requests at the consumer. Requests then wait for longer than the timeout. The bus counts each
  as a failure and sends it again, while the consumer still works on the first. That makes the line longer. The loop does not
  need the fault any more.
grid:
  - fault line  late
  - .     twice retry
narrow:
  - fault .
  - line  late
  - twice retry
nodes:
  - {id: fault, shape: round, label: A short fault, note: needed only once, tone: down, dashed: true}
  - {id: line, label: The line grows, note: inside the consumer, icon: queue, tone: warn, number: 1}
  - {id: late, label: Requests time out, note: before their turn, icon: clock, tone: fail, number: 2}
  - {id: retry, label: The bus sends again, note: it saw a failure, icon: worker, tone: retry, number: 3}
  - {id: twice, label: More work, note: the old request is still in the line, icon: service, tone: duplicate, number: 4}
links:
  - {from: fault, to: line, dashed: true}
  - {from: line, to: late, tone: fail}
  - {from: late, to: retry, tone: fail}
  - {from: retry, to: twice, tone: fail}
  - {from: twice, to: line, tone: fail}
