title: Transient failures
summary: >-
  One attempt in five fails, in the pods and in the API. Retries save nearly every event.
group: Poison and retries
extends: pipeline/1
settings:
  transient: 20%
expect:
  - api5xx > 10
  - delivered >= 114
  - lost == 0
  - duplicates == 0
focus: [e1-pods, e1-consumers, e1-api]
compare: [pipeline/7, pipeline/1]
story: |
  A failure in a pod costs a visibility timeout. A failure in the API costs one trip round the consumer.

  With three attempts, a good event can be unlucky three times in a row and become a dead letter. At this failure rate,
  that usually occurs within a minute of traffic.
