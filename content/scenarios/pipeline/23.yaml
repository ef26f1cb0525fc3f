title: The reader in us-east-2 stops
summary: >-
  The only instance in us-east-2 is down for 5 s. Ingestion does not notice, because the API only writes.
group: Database
extends: pipeline/1
actions:
  - {at: 20s, do: kill e2-1}
  - {at: 25s, do: restart e2-1}
expect:
  - readerDownSeconds == 5
  - api5xx == 0
  - noWriterSeconds == 0
  - delivered == published
focus: [e2-api, aurora-e2-1]
compare: [pipeline/36, pipeline/1]
story: |
  The API in us-east-2 sends its inserts to the writer in us-east-1, and never uses its local instance.

  With the read path or the read before a write, the same failure does harm. And while it lasts, there is nothing to
  promote if us-east-1 fails.
