title: The mirror is turned off part way
summary: >-
  New copies stop at 30 s. The acks for copies that exist still cross, so none is left behind.
group: Mirror
extends: pipeline/1
actions:
  - {at: 30s, set: {mirroring: false}}
expect:
  - mirrorCopies > 0
  - mirrorCopies < 60
  - stuck == 0
  - delivered == published
focus: [e1-cluster, mirror-2, e2-cluster]
compare: [pipeline/44, pipeline/49]
story: |
  From then on, the messages have no standby. If the acks stopped too, the last copies would stay for ever, and a
  later takeover would process them again.
