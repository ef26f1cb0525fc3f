title: One topic, or a topic in each region
summary: >-
  Here the topic in us-east-1 feeds the queues of both regions. Thus the pipeline does all its work two times, and
  the duplicates counter follows the events. With a topic in each region, as in the other steps, an event enters only one.
section: op-topics
system: pipeline
duration: 16s
settings: {rate: 1.2, readPath: false, fanout: oneTopic}
focus: [producer, e1-sns, cross-fan, e1-sqs, e2-sqs, e1-pods, e2-pods]
callouts:
  - {at: 0s, until: 4s, part: e1-sns, text: Every event goes to this one topic.}
  - {at: 4s, until: 10s, part: e2-sqs, text: This queue subscribes from the other region.}
  - {at: 10s, part: e2-pods, text: These pods repeat the work of us-east-1.}
expect:
  - duplicates == published
  - deliveriesPerEvent == 2
  - rows == published
