title: Drop purges one consumer's final DLQ
summary: >-
  Both consumers have dead letters. The owner of c1 drops theirs, and those of c2 stay.
group: The owner's choices
extends: bus/5
actions:
  - {at: 0s, do: kill c1}
  - {at: 0s, do: kill c2}
  - {at: 20s, do: drop c1}
expect:
  - dropped == 5
  - deadLettered == 2
  - notifications == 2
  - delivered == 0
  - lost == 0
focus: [c1-final, c2-final]
compare: [bus/5]
story: |
  A purge cannot choose among messages. It is safe to offer only because each consumer has a final DLQ of its own.
