title: Replay inside the 3 days
summary: >-
  The archive still has all eight events of two days, and sends them to c1 again. Each is a duplicate.
group: The owner's choices
system: bus
duration: 2d
settings:
  rate: 4/d
  consumers: 2
actions:
  - {at: 2d1h, do: replay c1 5d}
expect:
  - replayed == 8
  - duplicates == 8
  - delivered == 12
  - attempts == 20
focus: [router, archive, c1-buffer, c1]
compare: [bus/9]
story: |
  A replay goes to one consumer, through its rule. It does not know what was delivered before, so the consumer must be
  able to take an event twice.
