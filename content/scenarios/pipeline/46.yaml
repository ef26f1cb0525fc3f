title: An outage with the mirror off
summary: >-
  The same outage with no copies. The messages in us-east-1 wait on their brokers until the region is back.
group: Mirror
extends: pipeline/44
actions:
  - {at: 20s, do: outage e1}
  - {at: 30s, do: restore e1}
expect:
  - mirrorCopies == 0
  - duplicates == 0
  - writer == e2-1
  - rowsLost > 0
focus: [e1-cluster, mirror-2, e2-cluster]
compare: [pipeline/45, pipeline/51]
story: |
  For a short outage with little backlog, the result is close to that with the mirror: the brokers keep their messages
  on disk.

  There are no duplicates, and no second chance for a lost row whose event was already acked.
