title: The writer stays at its maximum capacity
summary: >-
  8 events a second meet a writer that may grow to only 1 ACU. Statements queue, and the HPA adds API pods that can
  only wait.
group: Database
extends: pipeline/15
settings:
  acuMax: 1
expect:
  - maxWriterAcu == 1
  - maxBacklog > 180
  - delivered == published
focus: [e1-consumers, e1-api, e1-aurora]
compare: [pipeline/15]
story: |
  The HPA counts requests in flight, and a request that waits for the database is in flight. So a slow writer looks
  like a shortage of pods. More pods only make the queue at the writer longer.

  Nothing is lost. The backlog waits on the brokers.
