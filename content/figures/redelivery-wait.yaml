kind: chart
title: The wait after each failed delivery
description: >-
  The wait before a redelivery, against the number of the delivery that failed, for a delay of one second. With no
  multiplier the wait does not grow. With a multiplier of 2 it doubles, but stops at the default cap of ten times the
  delay. With the cap raised to one minute it doubles until it reaches that.
system: pipeline
x: {label: Failed delivery, from: 1, to: 9}
y: {label: Wait, time: true}
series:
  - {rule: redeliveryWait, label: A delay of 1 s, tone: down, dots: true, settings: {redeliveryDelay: 1s}}
  - rule: redeliveryWait
    label: Doubled
    tone: retry
    dots: true
    settings: {redeliveryDelay: 1s, redeliveryMultiplier: 2}
    notes:
      - {x: 8, label: the default cap is $y s}
  - rule: redeliveryWait
    label: Doubled, with a cap of 1 min
    tone: message
    dots: true
    settings: {redeliveryDelay: 1s, redeliveryMultiplier: 2, maxRedeliveryDelay: 1m}
