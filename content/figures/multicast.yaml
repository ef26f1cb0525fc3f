kind: flow
title: From an address to one consumer
description: >-
  Pods send to the multicast address use1.address. The address copies each message to every queue that is bound to it.
  Here that is only use1.queue. The consumers of that queue compete, so one of them gets the message.
grid:
  - .    .       .      first
  - pods address queue  second
  - .    spare   .      third
narrow:
  - pods    pods    .
  - address address spare
  - queue   queue   queue
  - first   second  third
nodes:
  - {id: pods, label: Pods, note: name only the address, icon: pods, tone: message}
  - {id: address, label: use1.address, note: "multicast: a copy for each bound queue", icon: topic, tone: message}
  - {id: queue, label: use1.queue, note: gives each message to one consumer, icon: queue, tone: message}
  - {id: spare, note: "Another queue, if you bind one", dashed: true}
  - {id: first, label: Consumer, note: waits its turn}
  - {id: second, label: Consumer, note: gets this message, icon: worker, tone: message}
  - {id: third, label: Consumer, note: waits its turn}
links:
  - {from: pods, to: address, tone: message}
  - {from: address, to: queue, tone: message}
  - {from: address, to: spare, dashed: true}
  - {from: queue, to: second, tone: message}
  - {from: queue, to: first, dashed: true}
  - {from: queue, to: third, dashed: true}
