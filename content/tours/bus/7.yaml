title: The same hang, with nothing between them
summary: >-
  Now the consumers share one queue and one pool, which PostNL avoids. Requests to the hung consumer soon hold every
  slot. Consumer 2 is healthy, and waits all the same.
section: bus-isolation
extends: tour/bus/6
settings: {isolation: false}
actions:
  - {at: 3s, do: hang c1}
  - {at: 20s, do: restart c1}
callouts:
  - {at: 3s, until: 9s, part: shared-egress, text: The hung consumer takes one slot after another.}
  - {at: 9s, until: 14s, part: shared-buffer, text: The events for both stand in one line.}
  - {at: 14s, until: 20s, part: c2, text: "Healthy, and almost idle."}
expect:
  - timeouts >= 18
  - latencyP99C2Seconds > 10
  - delivered == owed
