title: The retry queue with the attempt number in the message
summary: >-
  The message carries its own attempt number. The waits grow, and the fifth failure sends it to the final DLQ.
group: Reported incidents
extends: bus/21
settings:
  carryAttempt: true
actions:
  - {at: 1s, do: publish poison}
expect:
  - attempts == 5
  - finalDlq == 1
  - notifications == 1
  - lastDoneSeconds == 1890.034
focus: [c1-buffer, c1-dlq, c1-handler, c1-final]
compare: [bus/21]
story: |
  The waits are 2, 4, 8 and 15 minutes. Each failure also waits 30 s for its visibility timeout, because SQS moves a
  message to a DLQ only when it is next received.
