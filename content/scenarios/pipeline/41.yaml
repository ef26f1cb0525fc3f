title: More events on a slow API, with no reads
summary: >-
  The same 6 events a second and the same slow API, with the UIs off.
group: Read path
extends: pipeline/39
settings:
  rate: 6
expect:
  - maxApiPodsE1 < 10
  - lastDoneSeconds > 90
  - queries == 0
  - delivered == published
focus: [e1-cluster, e1-consumers, e1-api]
compare: [pipeline/40]
story: |
  The API never reaches its maximum, and the backlog is the same. More API pods would not help; more consumers would.
