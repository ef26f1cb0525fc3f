kind: flow
title: The read path of one region
description: >-
  A query starts at Center or Cube. It passes the Query API, the ALB and one API pod, and ends at the Aurora reader of
  that region. The answer retraces those steps. Events from the consumers also enter at the ALB, so queries and writes
  compete for one pool of pods.
grid:
  - center query alb     api reader
  - cube   query alb     api reader
  - .      .     workers .   .
narrow:
  - center cube
  - query  query
  - alb    workers
  - api    api
  - reader reader
nodes:
  - {id: center, label: Center, note: light queries, icon: screen, tone: query}
  - {id: cube, label: Cube, note: heavy queries, icon: screen, tone: query}
  - {id: query, label: Query API, note: has its own autoscaler, icon: pods, tone: query-api}
  - {id: alb, label: ALB, note: picks a pod for each request, icon: balancer}
  - {id: workers, label: Consumers, icon: worker, tone: message}
  - {id: api, label: API, note: the same pods that write events, icon: service, tone: request}
  - {id: reader, label: Reader, note: can lag behind the writer, icon: database, tone: sql}
links:
  - {from: center, to: query, tone: query}
  - {from: query, to: center, tone: ok, dashed: true}
  - {from: cube, to: query, tone: query}
  - {from: query, to: cube, tone: ok, dashed: true}
  - {from: query, to: alb, tone: query}
  - {from: alb, to: query, tone: ok, dashed: true}
  - {from: alb, to: api, tone: query}
  - {from: api, to: alb, tone: ok, dashed: true}
  - {from: api, to: reader, tone: sql}
  - {from: reader, to: api, tone: ok, dashed: true}
  - {from: workers, to: alb, tone: request}
legend:
  - {label: Query, tone: query}
  - {label: SQL read, tone: sql}
  - {label: Answer, tone: ok, dashed: true}
  - {label: Event to write, tone: request}
