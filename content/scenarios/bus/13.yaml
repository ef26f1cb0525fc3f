title: A router outage, without storage first
summary: >-
  With no ingress queues, the 20 events that are accepted during the outage are lost. No producer gets an error.
group: Blast radius
extends: bus/12
settings:
  storageFirst: false
actions:
  - {at: 10.1s, do: kill router}
  - {at: 30.1s, do: restart router}
expect:
  - lost == 36
  - delivered == 74
  - rejected == 0
  - alarms == 0
focus: [p1, p2, router]
compare: [bus/12]
story: |
  Events 10 to 29 were owed 20 times to c1, 10 times to c2 and 6 times to c3. They never reached the archive, so a
  replay cannot bring them back, and no DLQ raises an alarm.
