title: Redrive with no repair
summary: >-
  The consumer is still down, so the five events use a whole new round of attempts and come back.
group: The owner's choices
extends: bus/5
actions:
  - {at: 0s, do: kill c1}
  - {at: 22s, do: redrive c1}
expect:
  - finalDlq == 10
  - redriven == 5
  - deadLettered == 5
  - attempts == 32
  - notifications == 2
  - lost == 0
focus: [c1-buffer, c1, c1-final, c1-owner]
compare: [bus/5]
story: |
  A redriven message starts again at attempt 1, with a new window. The final DLQ was empty in between, so its owner is
  notified again.
