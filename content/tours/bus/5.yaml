title: The owner redrives, and replays
summary: >-
  Four events use up their attempts (2 here) and wait in the final DLQ. A repair alone does not deliver them: their
  owner must redrive. A replay from the archive then sends the same four again, and each is a duplicate.
section: bus-owner-decides
system: bus
duration: 4s
settings: {producers: 1, consumers: 1, jitter: none, visibilityTimeout: 0, maxAttempts: 2}
actions:
  - {at: 0s, do: kill c1}
  - {at: 10s, do: restart c1}
  - {at: 14s, do: redrive c1}
  - {at: 19s, do: replay c1 1m}
focus: [router, c1-stack, archive, c1-buffer, c1-egress, c1, c1-dlq, c1-handler, c1-scheduler, c1-final, c1-owner]
callouts:
  - {at: 5.5s, until: 10s, part: c1-owner, text: "One notice, when the first dead letter arrives."}
  - {at: 10s, until: 14s, part: c1, text: The consumer is repaired. Nothing moves.}
  - {at: 14s, until: 18.5s, part: c1-final, text: A redrive starts a new round for all four.}
  - {at: 18.5s, part: archive, text: A replay does not know what was delivered.}
expect:
  - finalDlq == 4
  - notifications == 1
  - redriven == 4
  - delivered == 4
  - replayed == 4
  - duplicates == 4
