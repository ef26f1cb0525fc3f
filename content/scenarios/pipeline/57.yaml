title: A spike under a real HPA
summary: >-
  800 events arrive at once, and a conversion takes 2 s. The HPA wants about 80 pods in each region, and may only double
  every 15 s.
group: Production values
extends: pipeline/52
seeds: 20
settings:
  rate: 0
  convertTime: 2s
actions:
  - {at: 1s, do: burst 800}
expect:
  - delivered == 800
  - maxPodsE1 > 70
  - lastDoneSeconds > 75
focus: [e1-sqs, e1-pods]
compare: [pipeline/58, pipeline/25]
story: |
  With no behavior block, the pods go from 1 to 4, 8, 16 and on, and each step takes its start time before it does any
  work. The backlog is gone before the pool reaches the size that the load first asked for.

  The pool then goes on growing with nothing to do. Without a behavior block, the HPA follows the highest
  recommendation of the last five minutes.
