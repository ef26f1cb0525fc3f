title: A purge clears a blocked edge
summary: >-
  An operator purges the edge to get rid of a poison message. The 15 good messages behind it go too.
group: Operating an edge
system: edge
actions:
  - {at: 5.5s, do: publish poison}
  - {at: 20.5s, do: purge}
expect:
  - dropped == 16
  - delivered == 45
  - stranded == 0
  - lost == 0
  - outOfOrder == 0
focus: [edge, target]
compare: [edge/4, edge/5]
story: |
  A purge cannot choose. It drops what is visible, delayed and in flight, and no dead letter records what was there.
