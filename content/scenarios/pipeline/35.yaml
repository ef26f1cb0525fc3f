title: The read path through an outage
summary: >-
  us-east-1 is down from 20 s to 30 s. Its open queries fail, and the UIs in us-east-2 go on reading.
group: Read path
extends: pipeline/32
actions:
  - {at: 20s, do: outage e1}
  - {at: 30s, do: restore e1}
expect:
  - queriesFailed > 0
  - queries == 110
  - writer == e2-1
  - rowsLost > 0
focus: [e1-ui-center, e1-ui-cube, e1-query-api, e1-api, e2-ui-center]
compare: [pipeline/32, pipeline/45]
story: |
  Reads stay in their region, so they do not wait for the promotion. The UIs in us-east-1 are down with their region,
  and send nothing until it is back.

  After the failover, the UIs never show the rows that were lost.
