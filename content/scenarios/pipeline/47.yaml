title: One queue name, with the mirror off
summary: >-
  Both regions consume a queue of the same name, and there are no duplicates.
group: Mirror
extends: pipeline/3
settings:
  mirroring: false
expect:
  - mirrorCopies == 0
  - duplicates == 0
  - delivered == published
focus: [e1-cluster, mirror-2, e2-cluster]
compare: [pipeline/3]
story: |
  The shared name is harmless alone. It is the name and the mirror together that put a message in front of two sets of
  consumers.
