title: Four times the traffic
summary: >-
  At 8 events a second, KEDA, the HPA and Serverless v2 all scale. The consumers do not.
group: Load
extends: pipeline/1
settings:
  rate: 8
expect:
  - maxPodsE1 >= 6
  - maxApiPodsE1 >= 4
  - maxWriterAcu >= 6
  - maxBacklog > 90
  - delivered == published
focus: [e1-pods, e1-cluster, e1-api, aurora-e1-1]
compare: [pipeline/1, pipeline/16]
story: |
  Watch the three scalers follow the load, each on its own clock.

  The backlog forms in Artemis, on the broker with the fewest consumers, because each broker gets an equal share of
  the messages.
