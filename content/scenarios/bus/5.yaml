title: Redrive after a repair
summary: >-
  Five events reach the final DLQ of c1. Its owner repairs the consumer and redrives them, and all arrive.
group: The owner's choices
extends: bus/3
duration: 5s
settings:
  maxAttempts: 3
actions:
  - {at: 0s, do: kill c1}
  - {at: 20s, do: restart c1}
  - {at: 22s, do: redrive c1}
expect:
  - finalDlq == 5
  - redriven == 5
  - delivered == 7
  - deadLettered == 0
  - attempts == 22
  - duplicates == 0
  - notifications == 1
focus: [c1-buffer, c1, c1-final, c1-owner]
compare: [bus/6, bus/7]
story: |
  The limit is 3 attempts here, to keep the run short. A repair alone delivers nothing: the bus does not know what the
  messages mean, so it waits for their owner to choose.
