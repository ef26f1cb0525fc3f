title: A batch takes good messages to the Dead Letter Emitter
summary: >-
  Four good messages share a batch with the poison. The node never works on them, but their receives count.
group: Poison and retries
system: edge
duration: 5s
settings:
  rate: 0
  batchSize: 5
  maxReceiveCount: 2
  visibilityTimeout: 10s
actions:
  - {at: 0s, do: kill target}
  - {at: 0.5s, do: publish poison}
  - {at: 1s, do: burst 9}
  - {at: 3s, do: restart target}
expect:
  - deadLettered == 5
  - delivered == 5
  - skipped == 8
  - attempts == 7
  - outOfOrder == 0
focus: [edge, target, dead-letter-emitter]
compare: [edge/5]
story: |
  To keep the order, a node must stop at the first failure of a group. SQS cannot know that: it counts a receive for
  the whole batch, and after two it gives up on all five. With a batch size of 1, only the poison would go.
