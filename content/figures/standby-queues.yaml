kind: flow
title: Each region reads its own queue and holds the other’s
description: >-
  The consumers in us-east-1 read use1.queue, and those in us-east-2 read use2.queue. The mirror keeps a copy of each queue
  in the other region, under the same name. Consumers attach to that standby copy only when the other region is down.
grid:
  - workers1 own1     standby2 workers2
  - workers1 standby1 own2     workers2
narrow:
  - workers1 workers1
  - own1     standby1
  - standby2 own2
  - workers2 workers2
nodes:
  - {id: workers1, label: Consumers, icon: worker, tone: message}
  - {id: own1, label: use1.queue, note: own messages, icon: queue, tone: message}
  - {id: standby1, label: use2.queue, note: standby copies, icon: queue, tone: copy, dashed: true}
  - {id: workers2, label: Consumers, icon: worker, tone: message}
  - {id: own2, label: use2.queue, note: own messages, icon: queue, tone: message}
  - {id: standby2, label: use1.queue, note: standby copies, icon: queue, tone: copy, dashed: true}
groups:
  - {label: us-east-1, nodes: [workers1, own1, standby1]}
  - {label: us-east-2, nodes: [workers2, own2, standby2]}
links:
  - {from: own1, to: workers1, tone: message}
  - {from: own2, to: workers2, tone: message}
  - {from: standby1, to: workers1, dashed: true}
  - {from: standby2, to: workers2, dashed: true}
  - {from: own1, to: standby2, tone: copy}
  - {from: own2, to: standby1, tone: copy}
legend:
  - {label: Always read, tone: message}
  - {label: Mirrored sends and acks, tone: copy}
  - {label: Read only after a failover, dashed: true}
