title: A slow API, with no reads
summary: >-
  The API takes 2 s for each request, and only the consumers call it.
group: Read path
extends: pipeline/1
settings:
  apiTime: 2s
expect:
  - queries == 0
  - maxApiPodsE1 >= 4
  - maxApiPodsE1 < 6
  - delivered == published
focus: [e1-consumers, e1-alb, e1-api]
compare: [pipeline/34]
story: |
  This is the control for heavy reads on a slow API. The API needs half the pods, and the last event finishes at about
  the same time.
