title: Heavy reads
summary: >-
  The UIs ask eight times as often. The Query API reaches its maximum, and the UIs skip refreshes.
group: Read path
extends: pipeline/32
settings:
  centerRate: 5
  cubeRate: 3
expect:
  - queriesSkipped > 400
  - maxQapiPodsE1 == 5
  - queriesFailed == 0
  - lastDoneSeconds < 71
  - drainSeconds > 85
focus: [e1-ui-center, e1-ui-cube, e1-query-api, e1-api]
compare: [pipeline/32, pipeline/42, pipeline/34]
story: |
  The maximum of the Query API limits how many reads reach the API at a time. That limit protects ingestion, which
  finishes as early as it does with no reads.

  The users of the UIs pay: queries wait in the pods long after the traffic has stopped.
