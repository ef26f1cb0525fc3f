title: The read can miss, the unique key cannot
summary: >-
  Both regions now process each event, and the API looks for the row on its local reader first. The reader in us-east-2
  is 3 s behind, so it misses rows that exist. The unique key on the writer stops each duplicate that the read lets through.
section: op-dedupe
system: pipeline
duration: 22s
settings: {rate: 2, readPath: false, consume: sharedBoth, lag: 2s, replLag: 3s, readCheck: true}
focus: [e1-api, e2-api, cross-write, e1-aurora, e2-aurora, aurora-e1-1, aurora-e1-2, aurora-e2-1, aurora-repl]
callouts:
  - {at: 0s, until: 7s, part: e2-api, text: "The API asks its reader first: is the row there?"}
  - {at: 7s, until: 14s, part: aurora-e2-1, text: "It is behind, so it says no about rows that exist."}
  - {at: 14s, until: 20s, part: aurora-e1-2, text: "This reader is up to date, so its API can skip the write."}
  - {at: 20s, part: aurora-e1-1, text: "A second insert does nothing: one row for each event."}
expect:
  - duplicates > 20
  - dedupRead > 5
  - dedupWrite > 5
  - rows == published
