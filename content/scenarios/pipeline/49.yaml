title: The mirror is turned on before an outage
summary: >-
  The mirror starts at 30 s, and us-east-1 fails at 40 s. Only messages that arrived after the start have a copy.
group: Mirror
extends: pipeline/44
actions:
  - {at: 30s, set: {mirroring: true}}
  - {at: 40s, do: outage e1}
  - {at: 50s, do: restore e1}
expect:
  - mirrorCopies > 60
  - mirrorCopies < 80
  - writer == e2-1
  - stuck == 0
focus: [e1-cluster, mirror-2, e2-cluster]
compare: [pipeline/48, pipeline/45]
story: |
  A mirror does not copy what is already stored. Here the older messages are finished before the outage, so the cover
  is complete just in time.
