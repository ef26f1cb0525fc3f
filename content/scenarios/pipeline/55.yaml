title: A 5-minute global failover outlasts the backoff
summary: >-
  The backoff that covers a failover in the region is far too short for the loss of a region.
group: Production values
extends: pipeline/54
duration: 7m
seeds: 20
settings:
  rate: 1
actions:
  - {at: 30.5s, do: outage e1}
  - {at: 6m, do: restore e1}
expect:
  - noWriterSeconds == 300
  - artemisDlq > 200
  - rowsLost > 0
  - writer == e2-1
focus: [e1-api, e1-aurora, e2-aurora, e2-art-dlq]
compare: [pipeline/56, pipeline/54, pipeline/18]
story: |
  The five minutes include the time to detect the outage and to decide, since Aurora does not start a global failover
  by itself. Only the events of about the last minute still have an attempt left when the new writer is ready.

  The failover also loses the rows that had not replicated.
