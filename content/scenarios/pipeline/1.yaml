title: "Baseline: a topic and a queue for each region"
summary: >-
  Nothing fails. Each event crosses one region from SNS to Aurora, while its mirror copy waits in the other region
  until the ack removes it.
group: Topology
system: pipeline
settings:
  rate: 2
  readPath: false
expect:
  - published == 120
  - delivered == published
  - rows == unique
  - duplicates == 0
  - mirrorCopies == published
  - stuck == 0
  - crossWrites == 60
focus: [e1-sqs, e1-pods, e1-cluster]
compare: [pipeline/2, pipeline/3, pipeline/44]
story: |
  The producer sends odd events to us-east-1 and even events to us-east-2. A pod converts each one and sends it to the
  broker that its connection is pinned to. The cluster then spreads the messages over the brokers that have consumers.

  Compare the arrivals at each broker with what each broker stores: the NLB spreads connections, and only the cluster
  spreads messages. Both regions write to the one writer in us-east-1.
