- term: Scenario
  definition: A system, its settings, and a list of things that happen to it at given times.

- term: Seed
  definition: The number that sets each random choice of a run. The same scenario and seed always give the same run.

- term: Fate
  definition: >-
    What became of an event at the end of a run. It is delivered, rejected, dead-lettered, stranded, dropped or lost,
    and never two of these.

- term: Dead-letter queue
  also: [DLQ]
  definition: A queue for the messages that used all their attempts. They stay there until a person or a program takes them.
  token: dead

- term: Visibility timeout
  definition: The time for which SQS hides a message after a consumer receives it [@sqs-visibility].
