title: Baseline with production values
summary: >-
  Documented defaults, the real scaling rules and hops of milliseconds. An event reaches its row in a fraction of a
  second.
group: Production values
system: pipeline
preset: production
seeds: 20
settings:
  rate: 5
  readPath: false
expect:
  - delivered == published
  - published == 300
  - latencyP99Seconds < 0.2
  - duplicates == 0
  - maxPodsE1 == 1
focus: [e1-sqs, e1-pods, e1-cluster]
compare: [pipeline/1, pipeline/53]
story: |
  This is the same model as the demo, with other settings. The page says which values are documented and which are
  assumed. Replace the assumed ones with your own measurements before you rely on a result.
