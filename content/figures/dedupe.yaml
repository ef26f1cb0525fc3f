kind: flow
title: The read can miss a duplicate, and the unique key cannot
description: >-
  If read before write is on and the local reader has the row, the API answers 200 and writes nothing. Otherwise it sends
  the insert to the writer. A reader that lags lets duplicates through. If the writer has the event id, the insert does
  nothing. If not, the writer stores a new row. The answer is 200 in each case.
grid:
  - request check  reader read
  - .       insert insert .
  - stored  writer writer write
narrow:
  - request request request
  - check   reader  read
  - insert  insert  .
  - writer  writer  writer
  - stored  .       write
nodes:
  - {id: request, label: Request, note: carries an event id, icon: service, tone: request}
  - {id: check, shape: decision, label: Read before write?}
  - {id: reader, shape: decision, label: Row on the reader?}
  - {id: read, shape: round, label: Caught by the read, note: "200, no write", tone: duplicate}
  - {id: insert, label: Insert on the writer, note: ON CONFLICT (event_id) DO NOTHING, icon: database, tone: sql}
  - {id: writer, shape: decision, label: Does the writer have this id?}
  - {id: write, shape: round, label: Caught by the key, note: "200, no new row", tone: duplicate}
  - {id: stored, shape: round, label: Stored, note: "200, one new row", tone: ok}
links:
  - {from: request, to: check, tone: request}
  - {from: check, to: reader, label: "on"}
  - {from: check, to: insert, label: "off", tone: sql}
  - {from: reader, to: read, label: "yes", tone: duplicate}
  - {from: reader, to: insert, label: "no, or not yet", tone: sql}
  - {from: insert, to: writer, tone: sql}
  - {from: writer, to: write, label: "yes", tone: duplicate}
  - {from: writer, to: stored, label: "no", tone: ok}
