kind: phases
title: An outage, as the alert sees it
description: >-
  In the first hour of an outage, the edge grows and the alert is silent. When the oldest message passes the limit, the
  edge sends one alert. When the target is back, it takes the oldest messages first. An OK is sent as soon as no message is
  older than the limit, although some can still wait.
phases:
  - {label: Normal, tone: good}
  - {label: Target down, tone: warn}
  - {label: Still down, tone: bad}
  - {label: Target back, tone: accent}
lanes:
  - label: Edge
    cells: [Almost empty, {text: Grows, tone: event}, {text: Grows, tone: event}, Drains in order]
  - label: Oldest message
    cells:
      - Seconds old
      - "Younger than {{setting edge alertAge}}"
      - {text: "Older than {{setting edge alertAge}}", tone: warn}
      - Younger with each delivery
  - label: Alert Emitter
    cells: ["", {text: Says nothing, tone: down}, {text: One alert, tone: alert}, {text: "One OK, maybe before the edge is empty", tone: ok}]
