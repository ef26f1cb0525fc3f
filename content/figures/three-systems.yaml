kind: phases
title: One outage and one poison message, in three systems with their defaults
description: >-
  The pipeline dead-letters the poison immediately, and also each event of the outage. After the outage it is normal, but
  those events stay dead letters. The edge is blocked by the poison before the outage starts, and stays blocked after it.
  The bus retries each message by itself. The good ones arrive after the outage, and the poison reaches the final DLQ hours later.
phases:
  - {label: Poison arrives, tone: warn}
  - {label: Destination down, tone: bad}
  - {label: Destination back, tone: accent}
  - {label: Hours later}
lanes:
  - label: Pipeline
    cells:
      - {text: Dead-lettered at once, tone: dead}
      - {text: Each good event is dead-lettered too, tone: dead}
      - {text: New events arrive on time, tone: ok}
      - {text: The dead letters wait for a person, tone: dead}
  - label: Ordered edge
    cells:
      - {text: It blocks the edge, tone: poison}
      - {text: All messages wait in order, tone: stranded}
      - {text: Still blocked, tone: poison}
      - {text: "An alert, and still blocked", tone: alert}
  - label: Retry bus
    cells:
      - {text: It starts its ladder, tone: retry}
      - {text: Each event starts its own ladder, tone: retry}
      - {text: "All good events arrive, out of order", tone: ok}
      - {text: The poison reaches the final DLQ, tone: dead}
