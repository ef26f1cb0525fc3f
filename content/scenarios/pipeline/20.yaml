title: The writer fails over in its region
summary: >-
  The writer stops at 20 s and its reader takes over. At 35 s a switchover moves the writer back.
group: Database
extends: pipeline/1
actions:
  - {at: 20s, do: kill e1-1}
  - {at: 30s, do: restart e1-1}
  - {at: 35s, do: switchover}
expect:
  - noWriterSeconds == 6
  - api5xx > 10
  - artemisDlq == 0
  - rowsLost == 0
  - writer == e1-1
focus: [e1-api, e1-aurora, e2-aurora]
compare: [pipeline/21, pipeline/24, pipeline/53]
story: |
  Both instances use the same storage, so no row is lost. Writes get 503 during the failover, and again during the
  switchover.

  Each gap is shorter than three attempts take, so every message gets through.
