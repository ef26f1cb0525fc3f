title: Delayed and not visible, with more than 10 flagged
summary: >-
  A bug makes the node fail every message. One message of each of 15 groups stays in flight, and the count is flagged.
group: Operating an edge
system: edge
settings:
  groups: 15
  delay: 3s
  transient: 100%
actions:
  - {at: 25s, set: {transient: 0}}
expect:
  - maxDelayed == 3
  - maxNotVisible == 15
  - flagged >= 1
  - attempts == 75
  - delivered == 60
  - outOfOrder == 0
focus: [edge, target]
compare: [edge/1, edge/6]
story: |
  The edge reports three counts. With a delay of 3 s and a message each second, three are always delayed. A message
  that was received and not deleted is not visible. All others count as approximate messages, even while their group
  is blocked.

  A healthy node holds at most one batch of 10, so a higher count points to messages that it takes and never deletes.
  The bug is fixed at 25 s, and each group goes on when its visibility timeout ends.
