title: A longer cap uses the Scheduler, and runs out of time first
summary: >-
  With waits of up to an hour, only 35 attempts fit in 24 hours. Those above 15 minutes go through the Scheduler.
group: Delivery and retries
extends: bus/3
settings:
  retryCap: 1h
actions:
  - {at: 0s, do: kill c1}
expect:
  - attempts == 71
  - viaDelay == 20
  - viaScheduler == 48
  - finalDlq == 2
  - lastDoneSeconds >= 83355
  - lastDoneSeconds < 84795
focus: [c1-handler, c1-scheduler, c1-final]
compare: [bus/3]
story: |
  Twelve waits double from 1 s to 2,048 s, and 22 more take an hour each: 83,295 s in all. Another hour would pass the
  window, so the handler gives up after attempt 35.

  The Scheduler is up to a minute late each time, so the two events drift apart even with no jitter.
