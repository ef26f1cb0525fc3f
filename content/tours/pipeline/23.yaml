title: What to check in your own pipeline
summary: >-
  All is well again. The callouts visit the settings that decide what a bad day costs you. The manual has the full
  checklist, with a scenario that shows each mistake.
section: op-checklist
system: pipeline
duration: 36s
settings: {rate: 1.2, readPath: false}
callouts:
  - {at: 0s, until: 5s, part: e1-sqs, text: Is the visibility timeout longer than the slowest pod?}
  - {at: 5s, until: 10s, part: e1-cluster, text: Is redistribution on for a broker with no consumer?}
  - {at: 10s, until: 15s, part: e1-art-dlq, text: Does the dead-letter address have a queue and an alarm?}
  - {at: 15s, until: 20s, part: e2-cluster, text: Does each region have its own queue name?}
  - {at: 20s, until: 25s, part: e1-consumers, text: Do the redeliveries outlast a database failover?}
  - {at: 25s, until: 30s, part: aurora-e1-1, text: Is there a unique key on the event id?}
  - {at: 30s, part: aurora-e2-1, text: Can you publish again the rows that a failover loses?}
expect:
  - delivered == published
  - duplicates == 0
  - stuck == 0
