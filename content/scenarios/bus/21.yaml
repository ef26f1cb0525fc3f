title: A retry queue that does not count, and does not wait longer
summary: >-
  The handler sends each failure back as a new message, whose receive count starts again. The limit of 5 is never
  reached.
group: Reported incidents
system: bus
preset: production
duration: 1s
drain: 61m
settings:
  rate: 0
  consumers: 1
  maxAttempts: 5
  retryBase: 2m
  jitter: none
  carryAttempt: false
actions:
  - {at: 1s, do: publish poison}
expect:
  - attempts == 25
  - finalDlq == 0
  - stranded == 1
  - notifications == 0
focus: [c1-buffer, c1-dlq, c1-handler, c1-final]
compare: [bus/22]
story: |
  In issue 717 of Spring Cloud AWS, a user wanted five attempts with minutes between them. They saw that a delay on
  the DLQ did not hold moved messages, and that sending a new delayed message reset the count. This run shows the
  second part.

  Every attempt looks like the first, so the wait never grows and the window never closes. The message goes round
  every 150 s until the run is stopped.
