title: A switchover straight after a failover
summary: >-
  The writer is back after 1 s, and someone asks for a switchover at once. Two safe gaps become one that is too long.
group: Database
extends: pipeline/1
actions:
  - {at: 20s, do: kill e1-1}
  - {at: 21s, do: restart e1-1}
  - {at: 22s, do: switchover}
expect:
  - noWriterSeconds == 6
  - artemisDlq > 0
  - writer == e1-1
  - rowsLost == 0
focus: [e1-api, e1-aurora, e2-aurora]
compare: [pipeline/20, pipeline/21]
story: |
  A promotion that has started runs to its end, and the switchover starts only then. Writes have no pause between the
  two.

  The same failover and switchover, spaced apart, cost no dead letters. Let the retries succeed before you fail back.
