kind: phases
title: A global failover, and the switchover back
description: >-
  Normally e1-1 is the writer and us-east-2 writes across regions. When us-east-1 fails there is no writer, so the API
  answers 503 and messages use up attempts. A person or your own automation asks for the failover. Then e2-1 is the writer,
  and rows that had not reached it are lost. When us-east-1 returns, its instances are readers. A switchover waits until
  they are up to date and moves the writer back with no loss.
phases:
  - {label: Normal, tone: good}
  - {label: No writer, tone: bad}
  - {label: Failed over, tone: warn}
  - {label: Switched back, tone: accent}
lanes:
  - label: Aurora in us-east-1
    cells:
      - {text: e1-1 writes and e1-2 reads, tone: sql}
      - {text: Both are down, tone: down}
      - {text: "Down, and later back as readers", tone: down}
      - {text: "e1-1 catches up, then writes", tone: sql}
  - label: Aurora in us-east-2
    cells:
      - e2-1 reads, a little behind
      - You or your automation must ask to promote e2-1
      - {text: e2-1 writes, tone: sql}
      - e2-1 reads again
  - label: API in us-east-2
    cells:
      - Writes across regions
      - {text: Answers 503, tone: fail}
      - Writes in its own region
      - Answers 503 for a short time
  - label: Data
    cells:
      - ""
      - {text: Each retry uses an attempt, tone: retry}
      - {text: Rows that had not crossed are lost, tone: lost}
      - No more rows are lost. Lost rows do not return
