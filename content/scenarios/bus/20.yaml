title: A 10 s fault starts a storm that only more capacity ends
summary: >-
  A consumer at 90% load fails its requests for 10 s. The retries keep it overloaded until capacity is added at 5
  minutes.
group: Reported incidents
system: bus
preset: production
duration: 6m
seeds: 20
settings:
  rate: 1.8
  consumers: 1
  capacity: 2
  timeout: 2s
  visibilityTimeout: 0
actions:
  - {at: 20s, set: {transient: 100%}}
  - {at: 30s, set: {transient: 0}}
  - {at: 5m, set: {capacity: 20}}
expect:
  - lastTimeoutSeconds > 300
  - lastTimeoutSeconds < 400
  - timeouts > 1200
  - duplicates > 1000
  - delivered == published
  - finalDlq == 0
focus: [c1-buffer, c1-egress, c1]
compare: [bus/18, bus/19]
story: |
  This is an analogue of the DynamoDB disruption of September 2015 (aws.amazon.com/message/5467D2), which was not a
  queue pipeline. After a short network fault, timeouts and retries kept a service with little spare capacity
  overloaded for hours. The numbers here are ours.

  Ten slots with a timeout of 2 s send five requests a second to a consumer that can start two. Even with ten times
  the capacity, it takes about a minute to work off the requests that nobody waits for.
