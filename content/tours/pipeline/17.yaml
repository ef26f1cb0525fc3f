title: One writer for both regions
summary: >-
  Only e1-1 accepts writes. The API in us-east-2 must cross to it for each row, and waits longer for its answer.
  Replication then carries the row to the reader in each region.
section: op-writer
system: pipeline
duration: 18s
settings: {rate: 2, readPath: false}
actions:
  - {at: 0s, do: burst 2}
focus: [e1-api, e2-api, cross-write, e1-aurora, e2-aurora, aurora-e1-1, aurora-e1-2, aurora-e2-1, aurora-repl]
callouts:
  - {at: 0s, until: 6s, part: aurora-e1-1, text: This is the only writer.}
  - {at: 6s, until: 12s, part: e2-api, text: Each write from here crosses to us-east-1.}
  - {at: 12s, part: aurora-e2-1, text: This reader gets each row a moment later.}
expect:
  - crossWrites == 19
  - rows == 38
  - writer == e1-1
