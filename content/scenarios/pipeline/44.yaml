title: The mirror is off
summary: >-
  No copies cross between the regions. While nothing fails, nothing else changes.
group: Mirror
extends: pipeline/1
settings:
  mirroring: false
expect:
  - mirrorCopies == 0
  - delivered == published
  - duplicates == 0
focus: [e1-cluster, mirror-2, e2-cluster]
compare: [pipeline/1, pipeline/46]
story: |
  The mirror does no work for a healthy pipeline, so a mirror that is broken looks just like this. Monitor the copies
  themselves.
