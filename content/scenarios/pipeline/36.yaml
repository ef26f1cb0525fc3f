title: The only reader in us-east-2 stops
summary: >-
  For 5 s us-east-2 has no instance to read from. Its queries get 503, and its writes go on.
group: Read path
extends: pipeline/32
actions:
  - {at: 20s, do: kill e2-1}
  - {at: 25s, do: restart e2-1}
expect:
  - queriesFailed >= 5
  - api5xx == 0
  - delivered == published
focus: [e2-ui-center, e2-query-api, e2-api, aurora-e2-1]
compare: [pipeline/37, pipeline/23]
story: |
  The API does not read across regions. One instance in the secondary cluster is a single point of failure for the UIs
  there.
