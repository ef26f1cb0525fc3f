title: The read path at normal load
summary: >-
  Center and Cube each ask every 2 s. The queries share the API pods with ingestion, and read the local reader.
group: Read path
extends: pipeline/1
settings:
  readPath: true
expect:
  - queries == 120
  - queriesOk == queries
  - queriesSkipped == 0
  - delivered == published
focus: [e1-ui-center, e1-ui-cube, e1-query-api, e1-api]
compare: [pipeline/1, pipeline/33]
story: |
  A query passes from its UI to the Query API, through the ALB to the API, and on to the reader of the same region.
  The pod of the Query API keeps a slot for the whole trip.
