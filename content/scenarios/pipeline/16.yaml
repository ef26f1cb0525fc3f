title: Two bursts
summary: >-
  80 extra events arrive at 10 s and again at 30 s. The queues take them at once, and the scalers follow.
group: Load
extends: pipeline/1
actions:
  - {at: 10s, do: burst 80}
  - {at: 30s, do: burst 80}
expect:
  - published == 280
  - maxPodsE1 >= 8
  - maxBacklog > 90
  - delivered == published
focus: [e1-sqs, e1-pods, e1-cluster]
compare: [pipeline/15, pipeline/25]
story: |
  A queue turns a spike into a delay. KEDA adds pods at its next poll, and the backlog moves from SQS to Artemis.

  The API sees only what the consumers let through, so it grows much less than the burst would suggest.
