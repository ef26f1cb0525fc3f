title: us-east-1 fails under load, and rows are lost
summary: >-
  us-east-1 goes down at 20 s with the writer in it. The promotion of us-east-2 loses the rows that had not
  replicated.
group: Region outages
extends: pipeline/1
settings:
  rate: 6
actions:
  - {at: 20s, do: outage e1}
  - {at: 30s, do: restore e1}
expect:
  - rowsLost > 0
  - writer == e2-1
  - artemisDlq > 0
  - duplicates > 0
  - publishFailed == 0
  - lost <= rowsLost
focus: [e1-api, e1-aurora, e2-aurora, aurora-repl]
compare: [pipeline/19, pipeline/45, pipeline/55]
story: |
  Replication is asynchronous, so the last commits of the old writer never arrive. If the ack of such an event did not
  arrive either, us-east-2 processes the standby copy and writes the row again. If the ack did arrive, no copy is
  left, and the event is lost although a consumer acked it.

  During the promotion, fast 503 responses use up the attempts of good messages. Follow a lost event and a
  dead-lettered one to see both paths.
