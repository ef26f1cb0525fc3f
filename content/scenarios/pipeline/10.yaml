title: A broker restarts, with redistribution on
summary: >-
  The same failure, but a broker with no consumer now hands its messages to brokers that have one.
group: Broker failures
extends: pipeline/9
settings:
  redistribution: true
actions:
  - {at: 20s, do: kill e1-b1}
  - {at: 30s, do: restart e1-b1}
expect:
  - redistributed > 0
  - stranded == 0
  - stuck == 0
  - delivered == published
focus: [e1-b1, e1-nlb-c, e1-consumers]
compare: [pipeline/9]
story: |
  Broker 1 still gets no consumer back. Redistribution moves messages, never connections.

  The move is mirrored as an ack at the old partner and a new copy at the new one.
