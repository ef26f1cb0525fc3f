kind: chart
title: The pods that KEDA asks for
description: >-
  A step chart of pods against messages in SQS, visible and in flight. In the demo preset there is one pod for each
  {{setting pipeline queueLength}} messages, rounded up, and never fewer than {{setting pipeline kedaMin}} or more than
  {{setting pipeline kedaMax}}. A real autoscaler reaches this target in several steps.
system: pipeline
x: {label: "Messages in SQS, visible and in flight", to: 60}
y: {label: Pods}
series:
  - rule: kedaPods
    label: "One for each {{setting pipeline queueLength}} messages (demo)"
    tone: event
    notes:
      - {x: 28, label: $x messages ask for $y pods}
levels:
  - {setting: kedaMax, label: "Maximum, $y", tone: bad}
  - {setting: kedaMin, label: "Minimum, $y"}
