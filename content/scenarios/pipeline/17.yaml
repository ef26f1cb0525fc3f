title: Read before write misses most duplicates
summary: >-
  Both regions take the same events, and the API looks on its local reader first. The two deliveries come so close
  together that the read misses most duplicates.
group: Database
extends: pipeline/1
settings:
  consume: sharedBoth
  replLag: 2s
  readCheck: true
expect:
  - dedupWrite > dedupRead
  - duplicates > 80
  - rows == published
  - maxReaderE2Acu >= 1
focus: [e1-api, e1-aurora, e2-aurora]
compare: [pipeline/3]
story: |
  The two deliveries of an event race. When the second one reads, the first row is often not committed, or has not
  reached that reader. The reader says "not found", and the API writes anyway.

  A faster reader helps little: with a replication lag of 0.1 s, the read still misses most of them.

  The unique key on the writer catches all the rest. A read can save some writes; it cannot replace the key.
