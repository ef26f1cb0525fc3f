kind: chart
title: The wait after each failed attempt, before jitter
description: >-
  The wait against the number of the attempt that failed. It starts at one second and doubles. With a cap of 15 minutes, it
  stops at the longest SQS delay. With a cap of one hour it doubles two more times, and those waits need the Scheduler.
system: bus
x: {label: Failed attempt, from: 1, to: 16}
y: {label: Wait, time: true, log: true}
series:
  - rule: retryWait
    label: A cap of 1 hour
    tone: message
    dots: true
    settings: {retryCap: 1h}
    notes:
      - {x: 11, label: the first wait in the Scheduler}
  - {rule: retryWait, label: A cap of 15 minutes, tone: retry, dots: true}
