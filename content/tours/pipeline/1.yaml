title: One event, end to end
summary: >-
  Watch a single event make the whole journey. SNS copies it to a queue, a pod turns it into an Avro message,
  a broker hands it to a consumer, and the API stores it as a row. Its colour changes with its form.
  Then steady traffic starts, in both regions.
section: op-journey
system: pipeline
duration: 24s
speed: 0.5
settings: {rate: 0, readPath: false}
actions:
  - {at: 0.5s, do: publish}
  - {at: 8s, set: {rate: 1.2}}
callouts:
  - {at: 0s, until: 1.5s, part: producer, text: The producer publishes one event.}
  - {at: 1.5s, until: 3.2s, part: e1-pods, text: A pod takes it from SQS and converts it to Avro.}
  - {at: 3.2s, until: 4.8s, part: e1-cluster, text: A broker stores it and pushes it to a consumer.}
  - {at: 4.8s, until: 8s, part: e1-api, text: The API writes the row. Only then does the consumer ack.}
  - {at: 8s, until: 12s, part: producer, text: Now the regions take turns.}
expect:
  - delivered == published
  - rows == published
  - mirrorCopies == published
  - duplicates == 0
