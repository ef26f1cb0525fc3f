title: The alert comes after an hour
summary: >-
  The target is down for an hour and a half, and the player hurries through the quiet parts. The edge sends one alert when its
  oldest message is more than 60 minutes old. It sends one OK when no message is that old.
section: edge-alert
system: edge
duration: 100m
speed: 2
settings: {rate: 6/h}
actions:
  - {at: 1s, do: kill target}
  - {at: 95m, do: restart target}
callouts:
  - {at: 0s, until: 71m, part: edge, text: A message comes every 10 minutes. Nobody is told yet.}
  - {at: 71m, until: 95m, part: alert-emitter, text: The oldest message is now more than an hour old.}
  - {at: 95m, until: 96m, part: target, text: The target is back.}
  - {at: 96m, part: alert-emitter, text: The next check finds no old message.}
expect:
  - alerts == 1
  - firstAlertSeconds == 71m
  - alertOks == 1
  - delivered == 10
