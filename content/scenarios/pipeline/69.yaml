title: Read before write, with no reader
summary: >-
  The API reads before it writes, and the only instance in us-east-2 is down for 10 s. Its consumers get 503, although
  the writer is well.
group: Database
extends: pipeline/1
settings:
  readCheck: true
actions:
  - {at: 20s, do: kill e2-1}
  - {at: 30s, do: restart e2-1}
expect:
  - api5xx > 10
  - artemisDlq > 0
  - noWriterSeconds == 0
  - lost == 0
focus: [e2-consumers, e2-art-dlq, e2-api, e2-aurora]
compare: [pipeline/23]
story: |
  The read was meant to save a write. It also makes each write depend on a second instance. An API that goes on to the
  insert when its read fails does not have this problem.
