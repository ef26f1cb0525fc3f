title: Read before write, on a reader that lags
summary: >-
  Both regions process each event, and the API looks on its local reader first. The reader is too far behind to catch
  most duplicates.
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
  The two deliveries of an event come closer together than the replication lag. The reader says "not found", and the
  API writes anyway.

  The unique key on the writer catches all the rest. A read can save some writes; it cannot replace the key.
