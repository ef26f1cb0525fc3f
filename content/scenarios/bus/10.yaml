title: A hung consumer, with isolation
summary: >-
  Consumer c1 takes requests and never answers. It fills its own ten slots, and the others are not delayed.
group: Blast radius
system: bus
settings:
  rate: 3
actions:
  - {at: 10s, do: hang c1}
  - {at: 50s, do: restart c1}
expect:
  - delivered == owed
  - timeouts > 60
  - latencyP99C1Seconds > 30
  - latencyP99C2Seconds == 1.45
  - latencyP99C3Seconds == 1.45
focus: [c1-buffer, c1-egress, c1, c2-egress]
compare: [bus/11]
story: |
  A hang is worse than a crash: each attempt holds a slot for the whole timeout of 5 s. Ten slots then make 1.9
  attempts a second, against 3 new events, and the buffer queue of c1 grows.
