title: Fewer slots end the storm
summary: >-
  With four slots, the bus cannot send more than the consumer can take. The timeouts stop soon after their cause.
group: Jitter and storms
extends: bus/18
seeds: 20
settings:
  concurrency: 4
actions:
  - {at: 20s, set: {capacity: 0.2}}
  - {at: 40s, set: {capacity: 1}}
expect:
  - timeouts > 0
  - lastTimeoutSeconds < 100
  - attempts < 300
  - finalDlq == 0
  - delivered == 240
focus: [c1-buffer, c1-egress, c1]
compare: [bus/18]
story: |
  Four slots that all time out send 0.76 requests a second, which is less than the capacity, so the line shrinks. The
  backlog waits in the buffer queue, where waiting costs nothing.

  The rule is to keep the slots below the capacity times the timeout.
