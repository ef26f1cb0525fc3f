title: "The target is down for 90 minutes: an alert, then an OK"
summary: >-
  The oldest message passes 60 minutes and the edge sends one alert. An OK follows when the backlog has drained.
group: Order and outages
system: edge
duration: 2h
settings:
  rate: 1/min
actions:
  - {at: 5m30s, do: kill target}
  - {at: 95m30s, do: restart target}
expect:
  - delivered == 120
  - alerts == 1
  - alertOks == 1
  - firstAlertSeconds == 4020
  - maxBacklog == 90
  - outOfOrder == 0
focus: [edge, target, alert-emitter]
compare: [edge/2]
story: |
  The first message to wait is stored just after minute 6, so it is over an hour old at the check of minute 67. The
  alert is not repeated while the edge stays backed up.

  The OK comes at the first check that finds no message older than an hour. The backlog need not be empty.
