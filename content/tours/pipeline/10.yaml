title: Queue names keep the copies on standby
summary: >-
  Each region reads only the queue with its own name, so no consumer touches a mirror copy. At 12 s both regions
  change to one shared name. Idle consumers now take the copies before the acks arrive, and duplicates start.
section: op-standby
system: pipeline
duration: 24s
settings: {rate: 2, readPath: false}
actions:
  - {at: 12s, set: {consume: sharedBoth}}
focus: [e1-cluster, e2-cluster, e1-b1, e1-b2, e1-b3, e2-b1, e2-b2, e2-b3, mirror-1, mirror-2, mirror-3, e1-consumers, e2-consumers]
callouts:
  - {at: 0s, until: 6s, part: e1-consumers, text: These read only use1.queue.}
  - {at: 6s, until: 12s, part: e2-cluster, text: Copies of use1.queue wait here until their acks come.}
  - {at: 12s, part: e2-consumers, text: One name now. These take the copies too.}
expect:
  - duplicates > 10
  - duplicates < published
  - rows == published
