title: The read path is turned off
summary: >-
  The UIs stop asking at 30 s. The open queries finish, and the Query API shrinks after its window.
group: Read path
extends: pipeline/32
actions:
  - {at: 30s, set: {readPath: false}}
expect:
  - queries == 60
  - queriesOk == queries
  - qapiPodsE1 == 1
  - delivered == published
focus: [e1-ui-center, e1-ui-cube, e1-query-api, e1-api]
compare: [pipeline/32]
story: |
  Watch the HPA wait before it removes pods. It follows its highest recommendation of the recent past.
