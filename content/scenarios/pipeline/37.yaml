title: The reader in us-east-1 stops
summary: >-
  For 5 s the queries in us-east-1 go to the writer. Only a query that was already on its way to the reader can fail.
group: Read path
extends: pipeline/32
actions:
  - {at: 20s, do: kill e1-2}
  - {at: 25s, do: restart e1-2}
expect:
  - readerDownSeconds == 5
  - queriesFailed <= 1
  - maxWriterAcu >= 4
  - delivered == published
focus: [e1-ui-center, e1-ui-cube, e1-query-api, e1-api, e1-aurora]
compare: [pipeline/36]
story: |
  The primary cluster has a second instance to fall back on. The price is that analytics now use the capacity of the
  writer.
