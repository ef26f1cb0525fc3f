title: Duplicates from a short visibility timeout
summary: >-
  A pod needs 6 s from the receive to the delete, and the visibility timeout is 5 s. A second pod receives every
  message.
group: Public incident reports
extends: pipeline/52
seeds: 20
settings:
  rate: 0.5
  kedaMin: 4
  convertTime: 6s
  visibilityTimeout: 5s
expect:
  - duplicates == published
  - rows == published
  - sqsDlq == 0
focus: [e1-sqs, e1-pods]
compare: [pipeline/60]
story: |
  After the report at github.com/demisto/content/pull/19125, where a poller deleted its messages only after its whole
  loop. Nothing fails and nothing is logged: both pods succeed.

  The unique key hides the duplicates here. A consumer with side effects would repeat them.
