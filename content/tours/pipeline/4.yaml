title: Receive, convert, send, then delete
summary: >-
  A pod asks SQS for a message: that is the hollow ring. SQS only hides the message, and its cube goes dim. The pod
  converts it and sends it to a broker. It deletes the message last, so a crash can repeat an event but cannot lose it.
section: op-sqs
system: pipeline
duration: 16s
speed: 0.5
settings: {rate: 0, readPath: false}
actions:
  - {at: 0s, do: publish}
  - {at: 3s, set: {rate: 2.5}}
focus: [e1-sns, e1-sqs, e1-pods, e1-pl, e1-nlb, e1-cluster, e1-b1, e1-b2, e1-b3]
callouts:
  - {at: 0s, until: 1.2s, part: e1-pods, text: An idle pod asks again and again.}
  - {at: 1.2s, until: 2.85s, part: e1-sqs, text: "Received, but still here: the message is in flight."}
  - {at: 2.85s, until: 5s, part: e1-sqs, text: The broker has confirmed. Now the pod deletes it.}
  - {at: 6s, until: 12s, part: e1-sqs, text: Bright cubes wait. Dim cubes are with a pod.}
expect:
  - delivered == published
  - duplicates == 0
  - inSqs == 0
  - maxPodsE1 > 1
