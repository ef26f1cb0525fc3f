title: The mirror keeps a copy in the other region
summary: >-
  A broker confirms a send first, and mirrors it after. For a moment, only one region has the message. The copy then
  waits on the partner broker until the ack follows it across. The mirror is slowed here, so that you can see the gap.
section: op-mirror
system: pipeline
view: artemis
duration: 16s
speed: 0.5
settings: {rate: 0, readPath: false, kedaMin: 6, kedaMax: 6, podPins: 3/2/1, consumerPins: 5/5/0, lag: 1.5s, procTime: 2s}
actions:
  - {at: 0s, do: publish}
  - {at: 8s, set: {rate: 1}}
focus: [broker-1, broker-2, queue, mirror-q, remote, consumers]
callouts:
  - {at: 0s, until: 2.85s, part: broker-1, text: One message is on its way here.}
  - {at: 2.85s, until: 4.35s, part: mirror-q, text: "The send is confirmed, but us-east-2 has no copy yet."}
  - {at: 4.35s, until: 6.6s, part: remote, text: The copy is on standby. No consumer reads it.}
  - {at: 6.6s, until: 10s, part: remote, text: "The ack crosses too, and removes the copy."}
expect:
  - mirrorCopies == published
  - stuck == 0
  - duplicates == 0
