kind: phases
title: An outage of us-east-1, from start to end
description: >-
  Normally each region takes its own events and mirrors them. While us-east-1 is down, the producer publishes only to
  us-east-2, whose consumers also read the standby copy of use1.queue on the brokers that they are pinned to. A message
  with no copy yet is stranded, and a message whose ack did not cross is processed again. When us-east-1 returns, the
  mirror sends its backlog and the stranded messages move on.
phases:
  - {label: Normal, tone: good}
  - {label: us-east-1 is down, tone: bad}
  - {label: us-east-1 is back, tone: accent}
lanes:
  - label: Producer
    cells:
      - Publishes each event to one of the two regions
      - {text: Publishes every event to us-east-2, tone: event}
      - Uses both regions again
  - label: us-east-2 consumers
    cells:
      - Read use2.queue only
      - {text: "Also read the standby use1.queue, on the brokers that they are pinned to", tone: copy}
      - Leave the standby queue
  - label: Mirror
    cells:
      - Carries sends and acks, a little late
      - Stops. Each side keeps a backlog
      - {text: "Sends both backlogs, in order", tone: copy}
  - label: Sent, with no copy yet
    cells:
      - ""
      - {text: Stranded on a disk in us-east-1, tone: stranded}
      - {text: Delivered late, tone: ok}
  - label: Acked, but not in us-east-2
    cells:
      - ""
      - {text: Processed a second time, tone: duplicate}
      - The late ack finds no copy
