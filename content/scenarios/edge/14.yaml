title: For ever ends after 14 days
summary: >-
  The edge would try the poison for ever, but SQS deletes it at the end of its retention period. No dead letter is
  left.
group: Poison and retries
system: edge
duration: 3d
drain: 15d
settings:
  rate: 1/d
  visibilityTimeout: 6h
actions:
  - {at: 1h, do: publish poison}
expect:
  - expired == 1
  - lost == 1
  - deadLettered == 0
  - delivered == 3
  - attempts == 59
  - alerts == 1
  - alertOks == 1
focus: [edge, target, alert-emitter]
compare: [edge/4]
story: |
  A visibility timeout of 6 hours keeps this run short: 56 attempts in 14 days, where 30 s would give 40,320.

  The three messages behind the poison are younger, so they survive and go through when it expires. The alert then
  ends with an OK, although a message was lost.
