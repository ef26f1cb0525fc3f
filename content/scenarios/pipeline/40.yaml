title: More events and heavy reads on a slow API
summary: >-
  6 events a second and heavy reads share an API that takes 2 s. The API stays at its maximum.
group: Read path
extends: pipeline/34
settings:
  rate: 6
expect:
  - maxApiPodsE1 == 10
  - queriesSkipped > 650
  - lastDoneSeconds > 90
  - delivered == published
focus: [e1-consumers, e1-api, e1-query-api]
compare: [pipeline/41, pipeline/34]
story: |
  Ingestion falls far behind, and it is tempting to blame the reads. Compare the run with no reads: it takes about as
  long.

  The limit is the fixed number of consumers, each of which waits for one slow response at a time.
