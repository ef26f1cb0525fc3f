title: Replay outside the 3 days
summary: >-
  The same replay comes two days later. The first four events have left the archive, and only four are sent.
group: The owner's choices
extends: bus/8
actions:
  - {at: 4d1h, do: replay c1 5d}
expect:
  - replayed == 4
  - duplicates == 4
  - delivered == 12
  - attempts == 16
focus: [router, archive, c1-buffer, c1]
compare: [bus/8]
story: |
  At 97 hours the archive holds only what was published after hour 25. The replay sends those and succeeds, so a
  consumer that relies on it must check what it got.
