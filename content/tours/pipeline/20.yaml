title: The writer is lost with its region
summary: >-
  us-east-1 stops, and each write gets 503 until e2-1 is promoted. A redelivery delay keeps the messages alive for that
  time. But rows that had not replicated are gone, and some of their events were already acked. A switchover back loses nothing.
section: op-db-failover
system: pipeline
duration: 32s
settings: {rate: 3, readPath: false, redeliveryDelay: 2s, replLag: 2s, consumerPins: 4/3/3}
actions:
  - {at: 9s, do: outage e1}
  - {at: 20s, do: restore e1}
  - {at: 26s, do: switchover}
focus: [e1-api, e2-api, e2-consumers, e2-alb, cross-write, e1-aurora, e2-aurora, aurora-e1-1, aurora-e1-2, aurora-e2-1, aurora-repl]
callouts:
  - {at: 0s, until: 9s, part: aurora-e2-1, text: This reader is 2 s behind the writer.}
  - {at: 9s, until: 14s, part: e2-api, text: "No writer: each request gets 503."}
  - {at: 14s, until: 20s, part: aurora-e2-1, text: "The new writer, without the last rows of the old one."}
  - {at: 20s, until: 26s, part: aurora-e1-1, text: The old writer returns as a reader.}
  - {at: 26s, until: 34s, part: aurora-e1-1, text: A switchover makes it the writer again.}
expect:
  - api5xx > 0
  - rowsLost > 0
  - ackedNoRow > 0
  - artemisDlq == 0
  - writer == e1-1
