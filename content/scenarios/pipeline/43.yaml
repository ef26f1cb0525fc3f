title: The Query API maximum is lowered under load
summary: >-
  At 30 s the maximum falls from 20 pods to 5. The pods above it finish their queries and stop.
group: Read path
extends: pipeline/42
actions:
  - {at: 30s, set: {qapiMax: 5}}
expect:
  - maxQapiPodsE1 == 20
  - queries < 600
  - queriesFailed == 0
  - drainSeconds > 80
focus: [e1-ui-center, e1-ui-cube, e1-query-api, e1-api]
compare: [pipeline/42, pipeline/33]
story: |
  No query fails, because the pods drain before they go. The five that remain take all new queries, and their queues
  grow.
