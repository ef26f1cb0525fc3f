title: A 30 s writer failover under the Artemis defaults
summary: >-
  The defaults are 10 attempts and no delay. A message uses them all in under a second, so nearly every event of the
  failover becomes a dead letter.
group: Production values
extends: pipeline/52
seeds: 20
actions:
  - {at: 15s, do: kill e1-1}
expect:
  - noWriterSeconds == 30
  - artemisDlq > 140
  - deadLettered == artemisDlq
  - rowsLost == 0
  - writer == e1-2
focus: [e1-consumers, e1-art-dlq, e1-api, e1-aurora, e2-aurora]
compare: [pipeline/54, pipeline/21]
story: |
  A routine failover loses no row, and empties half a minute of traffic into the dead-letter queue. The defaults are
  made for poison, not for a dependency that is away.

  The dead letters are mirrored too, so the processor of each region can archive the same one.
