title: The target is down for 30 minutes, and no alert is sent
summary: >-
  The edge stores a message a minute while its target is away. The oldest never reaches 60 minutes, so nobody is told.
group: Order and outages
system: edge
duration: 45m
settings:
  rate: 1/min
actions:
  - {at: 5m30s, do: kill target}
  - {at: 35m30s, do: restart target}
expect:
  - delivered == 45
  - attempts == 45
  - maxBacklog == 30
  - latencyMaxSeconds == 1770.75
  - alerts == 0
  - outOfOrder == 0
focus: [edge, target, alert-emitter]
compare: [edge/3]
story: |
  A node that is down receives nothing, so the outage uses no attempts. The message of minute 6 waits 29.5 minutes,
  and the 30 stored messages then drain in their order in 22.5 s.

  The alert looks only at age. An outage shorter than an hour needs another signal.
