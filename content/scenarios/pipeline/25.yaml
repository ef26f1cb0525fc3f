title: A burst of 1,000 at small capacity
summary: >-
  1,000 events arrive in 1.5 s, with at most 10 pods, 10 consumers and 10 API pods in a region. The broker with the
  fewest consumers sets the drain time.
group: Load
extends: pipeline/1
settings:
  rate: 0
actions:
  - {at: 0s, do: burst 1000}
expect:
  - delivered == 1000
  - maxPodsE1 == 10
  - drainSeconds > 140
  - duplicates == 0
focus: [e1-sqs, e1-pods, e1-cluster, e1-consumers]
compare: [pipeline/26, pipeline/57]
story: |
  The cluster gives each broker with a consumer an equal share, whether it has one consumer or six. The others finish
  early and stand idle.

  The NLB decides that split by chance, so the drain time differs widely between seeds. That spread is the result: one
  run of this test proves little.
