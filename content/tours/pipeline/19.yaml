title: The writer grows with its load
summary: >-
  At 8 events a second, the capacity gauge of the writer climbs, since the writes of both regions land on it. The readers
  have no queries here, and stay small. When the traffic stops, the writer shrinks more slowly than it grew.
section: op-acu
system: pipeline
duration: 16s
speed: 1.5
settings: {rate: 8, readPath: false}
focus: [e1-api, e2-api, cross-write, e1-aurora, e2-aurora, aurora-e1-1, aurora-e1-2, aurora-e2-1]
callouts:
  - {at: 0s, until: 6s, part: aurora-e1-1, text: The writer starts at its minimum capacity.}
  - {at: 6s, until: 16s, part: aurora-e1-1, text: It grows while it is busy.}
  - {at: 16s, until: 26s, part: aurora-e2-1, text: Each instance scales by itself. This one is idle.}
  - {at: 26s, part: aurora-e1-1, text: "When the backlog is gone, it shrinks by half an ACU at a time."}
expect:
  - maxWriterAcu >= 6
  - maxReaderE2Acu == 0.5
  - acuE11 < maxWriterAcu
  - delivered == published
