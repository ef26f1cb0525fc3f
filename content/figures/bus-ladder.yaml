kind: chart
title: Two limits end the ladder, and the cap decides which comes first
description: >-
  The sum of the waits before each attempt, with no jitter. With a cap of 15 minutes, attempt 100 comes a little before the
  24 hours end. With a cap of 5 minutes, it comes after a third of that time. With a cap of 30 minutes, the 24 hours end long
  before attempt 100.
system: bus
x: {from: 1, to: 100}
y: {label: Time since the first attempt, time: true}
series:
  - {rule: retryElapsed, label: A cap of 30 minutes, tone: message, settings: {retryCap: 30m}}
  - {rule: retryElapsed, label: A cap of 15 minutes, tone: retry}
  - {rule: retryElapsed, label: A cap of 5 minutes, tone: down, settings: {retryCap: 5m}}
levels:
  - {setting: retryWindow, label: The retry window, tone: bad}
