title: Scale to zero, counting messages in flight
summary: >-
  With the default scaleOnInFlight, the message in work keeps the trigger active, and the last pod stays.
group: Public incident reports
extends: pipeline/61
seeds: 20
settings:
  scaleOnInFlight: true
actions:
  - {at: 1s, do: publish}
expect:
  - podsKilled == 0
  - delivered == 1
  - podsE1 == 0
focus: [e1-sqs, e1-pods]
compare: [pipeline/61]
story: |
  The pod finishes, and KEDA goes to zero one cooldown later. This protects the last pod only: between one pod and
  many, the HPA can still stop a busy one.
