title: One event, end to end
summary: >-
  Watch a single event make the whole journey. SNS copies it to a queue, a pod turns it into an Avro message,
  a broker hands it to a consumer, and the API stores it as a row. Its colour changes with its form.
  Then steady traffic starts, in both regions.
system: pipeline
duration: 24s
speed: 0.5
settings: {rate: 0, readPath: false}
actions:
  - {at: 0.5s, do: publish}
  - {at: 8s, set: {rate: 1.2}}
callouts:
  - {at: 0s, until: 1s, part: producer, text: The producer publishes one event.}
expect:
  - delivered == published
  - rows == published
  - mirrorCopies == published
  - duplicates == 0
