title: A visibility timeout longer than the work
summary: >-
  The same pods with a timeout of 30 s. Each message is deleted long before it could become visible.
group: Public incident reports
extends: pipeline/59
seeds: 20
settings:
  visibilityTimeout: 30s
expect:
  - duplicates == 0
  - delivered == published
focus: [e1-sqs, e1-pods]
compare: [pipeline/59]
story: |
  Set the timeout above the slowest time from receive to delete, and not above the usual time. Its cost is that a real
  failure now waits 30 s for its retry.
