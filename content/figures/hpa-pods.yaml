kind: chart
title: The API pods that the HPA asks for
description: >-
  A step chart of API pods against requests, in flight and queued, in one region. In the demo preset the pods grow with
  the requests up to {{setting pipeline apiMax}}. Past that, requests wait in the pods. A real autoscaler reaches this
  target in several steps.
system: pipeline
x: {label: "Requests in one region, in flight and queued", to: 14}
y: {label: API pods}
series:
  - rule: hpaPods
    label: Target (demo)
    tone: request
    notes:
      - {x: 6, label: $x requests ask for $y pods}
levels:
  - {setting: apiMax, label: "Maximum, $y", tone: bad}
