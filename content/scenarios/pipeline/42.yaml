title: Heavy reads with a larger Query API
summary: >-
  The Query API may grow to 20 pods. More queries are answered, and the load moves on to the API and the readers.
group: Read path
extends: pipeline/33
settings:
  qapiMax: 20
expect:
  - maxQapiPodsE1 == 20
  - maxApiPodsE1 == 10
  - queries > 700
  - queriesFailed == 0
focus: [e1-ui-center, e1-ui-cube, e1-query-api, e1-api]
compare: [pipeline/33, pipeline/43]
story: |
  The UIs still skip some refreshes, since each keeps only so many queries open. The API is now at its maximum, with
  no room left for a rise in ingestion.
