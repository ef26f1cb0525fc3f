title: "A dead consumer: 100 attempts, then the final DLQ"
summary: >-
  Consumer c1 never comes back. Two events climb the whole ladder for 22.5 hours, and then its owner is notified.
group: Delivery and retries
system: bus
duration: 2s
settings:
  consumers: 2
  jitter: none
  visibilityTimeout: 0
actions:
  - {at: 0s, do: kill c1}
expect:
  - attempts == 201
  - viaDelay == 198
  - viaScheduler == 0
  - finalDlq == 2
  - deadLettered == 2
  - notifications == 1
  - deliveredC2 == 1
  - lastDoneSeconds == 81274.5
focus: [c1-buffer, c1-handler, c1-final, c1-owner]
compare: [bus/4, bus/5]
story: |
  The first ten waits double from 1 s to 512 s, which makes 1,023 s. The other 89 are at the cap of 15 minutes, so
  attempt 100 comes after 81,123 s plus hops, inside the 24 hours. Every wait fits an SQS delay.

  The owner hears once, when the final DLQ stops being empty.
