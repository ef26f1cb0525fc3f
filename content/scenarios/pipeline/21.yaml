title: Writer down with no replica
summary: >-
  Both instances in us-east-1 are down for 6 s. With no redelivery delay, good messages use all their attempts and
  become dead letters.
group: Database
extends: pipeline/1
actions:
  - {at: 20s, do: kill e1-2}
  - {at: 20s, do: kill e1-1}
  - {at: 26s, do: restart e1-1}
  - {at: 26s, do: restart e1-2}
expect:
  - noWriterSeconds == 6
  - artemisDlq > 0
  - deadLettered == artemisDlq
  - rowsLost == 0
focus: [e1-consumers, e1-art-dlq, e1-api, e1-aurora, e2-aurora]
compare: [pipeline/22, pipeline/24]
story: |
  A 503 comes back fast, and the broker delivers the message again at once. The attempts are gone before the writer is
  back.

  Nothing is wrong with these events. The limit on attempts, meant for poison, has turned a short outage into manual
  work.
