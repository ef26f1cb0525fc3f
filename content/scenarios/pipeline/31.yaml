title: Dead letters through a broker restart
summary: >-
  Broker 1 is down from 20 s to 30 s. A dead letter on it must wait for the restart, and the processor goes on with
  the other brokers.
group: Dead letters
extends: pipeline/1
settings:
  poisonApi: 20%
actions:
  - {at: 20s, do: kill e1-b1}
  - {at: 30s, do: restart e1-b1}
expect:
  - s3Objects == artemisDlq
  - dlqWaiting == 0
  - artemisDlq > 10
  - arrivalsB1 < 15
  - storedB1 < 36
focus: [e1-b1, e1-art-dlq, e1-art-dlq-proc, e1-s3]
compare: [pipeline/27, pipeline/9]
story: |
  Each broker keeps its own dead letters. The processor in the model reads from every broker that is up.

  A real processor has one connection, to one broker. Give it one for each, or turn on redistribution for the
  dead-letter address.
