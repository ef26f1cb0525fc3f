title: Heavy reads on a slow API
summary: >-
  The API takes 2 s for each request. The UIs are at their limit of open queries nearly all the time.
group: Read path
extends: pipeline/33
settings:
  apiTime: 2s
expect:
  - queriesSkipped > 650
  - maxApiPodsE1 == 10
  - queriesFailed == 0
  - delivered == published
focus: [e1-ui-center, e1-ui-cube, e1-query-api, e1-api]
compare: [pipeline/39, pipeline/33]
story: |
  Each query holds its slot in the Query API for much longer, so far fewer get through. The API grows to its maximum.

  Ingestion is slower than the baseline because of the slow API. Compare it with the same API and no reads: the reads
  add almost nothing.
