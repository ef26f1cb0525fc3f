title: A new connection for each message
summary: >-
  The pods connect again for every send, so the NLB spreads the sends over the brokers.
group: Load
extends: pipeline/1
settings:
  rate: 3
  newConnPerMessage: true
expect:
  - arrivalsB1 > 15
  - arrivalsB2 > 15
  - arrivalsB3 > 15
  - arrivalsB1 < 45
  - delivered == published
focus: [e1-pods, e1-nlb, e1-cluster]
compare: [pipeline/1]
story: |
  Each broker now receives about a third of the messages, where pinned pods can leave one with none.

  What each broker stores hardly changes, since the cluster was already spreading the messages. The model does not
  charge for the extra handshakes; a real client pays for them.
