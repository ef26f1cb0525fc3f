title: Two UIs read through a Query API
summary: >-
  Center and Cube only read. A query passes the Query API and the ALB, takes a slot in an API pod, and ends at the reader
  of its region. The consumers use the same API pods, so size that pool for both.
section: op-read-path
system: pipeline
duration: 22s
settings: {rate: 1}
focus: [e1-ui-center, e1-ui-cube, e1-query-api, e1-consumers, e1-alb, e1-api, e1-aurora, aurora-e1-1, aurora-e1-2]
callouts:
  - {at: 0s, until: 5s, part: e1-query-api, text: Center and Cube take turns to ask.}
  - {at: 5s, until: 10s, part: e1-api, text: Queries and events share these pods.}
  - {at: 10s, until: 15s, part: aurora-e1-2, text: The reader answers. The writer is left alone.}
  - {at: 15s, part: e1-ui-center, text: Each UI shows the rows of its last answer.}
expect:
  - centerOk > 0
  - cubeOk == centerOk
  - queriesOk == queries
  - delivered == published
