title: Each subscription gets its own copy
summary: >-
  SNS does not choose a queue. It copies the event to every subscription: here our queue, and the queue of another
  team. The copies have separate lives, so a slow reader on one side cannot delay the other.
section: op-fanout
system: pipeline
duration: 16s
speed: 0.75
settings: {rate: 0.8, readPath: false}
actions:
  - {at: 0.2s, do: publish}
focus: [producer, e1-sns, e1-other, e1-sqs, e1-pods]
callouts:
  - {at: 0s, until: 3s, part: e1-sns, text: One event goes in. Two copies come out.}
  - {at: 3s, until: 8s, part: e1-other, text: The other team reads its copy at its own speed.}
  - {at: 8s, until: 14s, part: e1-sqs, text: Our pods delete only our copy.}
expect:
  - otherTeamCopies == published
  - delivered == published
  - duplicates == 0
