title: Long waits, and the end of the ladder
summary: >-
  This consumer stays down. The waits are 5, 10, 20 and 40 minutes, and an SQS delay can hold only the first two. The
  others go through the Scheduler. After the last attempt (5 here, 100 at PostNL) the owner is told.
section: bus-ladder
system: bus
duration: 1s
settings: {rate: 0, producers: 1, consumers: 1, jitter: none, visibilityTimeout: 0, retryBase: 5m, retryCap: 1h, maxAttempts: 5, hopTime: 0.5s}
actions:
  - {at: 0s, do: kill c1}
  - {at: 0.5s, do: publish}
focus: [router, c1-stack, c1-buffer, c1-egress, c1, c1-dlq, c1-handler, c1-scheduler, c1-final, c1-owner]
callouts:
  - {at: 0s, until: 15m, part: c1-buffer, text: A wait of up to 15 minutes is an SQS delay.}
  - {at: 15m, until: 76m30s, part: c1-scheduler, text: A longer wait is a schedule. Each queue is empty.}
  - {at: 76m30s, part: c1-final, text: Attempt 5 is the last. The message ends here.}
expect:
  - attempts == 5
  - viaDelay == 2
  - viaScheduler == 2
  - deadLettered == 1
  - notifications == 1
