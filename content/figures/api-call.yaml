kind: sequence
title: The ack waits for the API’s answer
description: >-
  The broker delivers a message, and the consumer posts it to the API. The API checks it, and answers 422 or 500 if it
  cannot go on. If read before write is on, the API first looks for the row on its local reader. The API then inserts the
  row on the writer, which ignores an event id that it has. The API answers 200 without waiting for replication, and only
  then does the consumer ack.
actors:
  - {id: broker, label: Broker, icon: broker, tone: message}
  - {id: consumer, label: Consumer, icon: worker, tone: message}
  - {id: api, label: API pod, icon: service, tone: request}
  - {id: writer, label: Writer, icon: database, tone: sql}
  - {id: reader, label: Reader, icon: database, tone: copy}
steps:
  - {from: broker, to: consumer, label: Deliver, tone: message}
  - {from: consumer, to: api, label: Post the event, tone: request}
  - {at: api, label: "Check it. A failure answers 422 or 500 here", tone: request}
  - label: Only with read before write
    dashed: true
    steps:
      - {from: api, to: reader, label: "Look for the row. If it is there, answer 200 now", tone: sql}
  - {from: api, to: writer, label: "Insert, unless the event id is there", tone: sql}
  - {from: writer, to: api, label: Committed, tone: ok, dashed: true}
  - {from: writer, to: reader, label: "Replicate, later", tone: copy}
  - {from: api, to: consumer, label: "200", tone: ok, dashed: true}
  - {from: consumer, to: broker, label: "Ack. After an error, roll back", tone: ok, dashed: true}
