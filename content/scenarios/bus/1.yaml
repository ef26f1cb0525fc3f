title: Fan-out by rule, over SQS and HTTPS
summary: >-
  Two producers take turns. The router gives every event to c1, every second one to c2 and every third to c3.
group: Delivery and retries
system: bus
expect:
  - published == 60
  - owed == 110
  - deliveredC1 == 60
  - deliveredC2 == 30
  - deliveredC3 == 20
  - attempts == owed
  - latencyMaxSeconds == 1.45
focus: [router, c1-buffer, c2-buffer, c3-buffer]
compare: [bus/2]
story: |
  Odd producers and consumers use HTTPS, and even ones SQS. Each event is stored in its producer's ingress queue,
  archived, and copied to the buffer queue of each consumer whose rule it matches. That is five hops of 0.25 s, and
  then 0.2 s of work.
