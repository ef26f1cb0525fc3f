title: Scale to zero kills the last message
summary: >-
  KEDA counts only visible messages. While the one pod works on a 10-minute job, the queue looks empty, and the
  cooldown ends in a kill.
group: Public incident reports
extends: pipeline/52
drain: 2h
seeds: 20
settings:
  rate: 0
  kedaMin: 0
  scaleOnInFlight: false
  extendVisibility: true
  convertTime: 10m
actions:
  - {at: 1s, do: publish}
expect:
  - podsKilled == 10
  - sqsDlq == 1
  - delivered == 0
focus: [e1-sqs, e1-pods, e1-sqs-dlq]
compare: [pipeline/62]
story: |
  After the report at github.com/kedacore/keda/issues/1663. The pod extends the visibility timeout, so the message
  stays hidden and the trigger stays inactive. After the cooldown and the grace period the pod is killed, the message
  returns, and KEDA starts a pod for it again.

  Each round uses one receive. The job never finishes, and ends in the SQS DLQ.
