legend:
  - {token: event, text: Event}
  - {token: request, text: HTTPS request}
  - {token: ok, text: Success}
  - {token: fail, text: Error}
  - {token: poison, text: Poison event}
  - {token: dead, text: To or from a dead-letter queue}
  - {token: retry, text: Back for another attempt}
  - {token: archive, text: To the archive}
  - {token: alert, text: Notice to the owner}
looks:
  - {look: visible, text: Visible in a queue}
  - {look: inFlight, text: "In flight, or failed and still hidden"}
  - {look: delayed, text: Delayed until its next attempt}
  - {look: dead, text: Dead letter}
  - {look: idle, text: Free slot}
  - {look: busy, text: Taking an event}
  - {look: waiting, text: Waiting for the endpoint}
  - {look: failed, text: Just failed}

# Producers and consumers spread evenly above and below the router, at y = 0.
views:
  - id: system
    title: The bus
    parts:
      - {id: router, form: topic, label: Router, note: routes by rule, at: [376, 0], size: [104, 52]}
      - {id: archive, form: bucket, label: Archive, unit: kept, at: [376, 120], size: [104, 62]}
    links:
      - {from: router bottom -14, to: archive top -14, tone: archive}
      - {from: archive top 14, to: router bottom 14, tone: event, dashed: true, label: Replay}
    sets:
      - repeat: {setting: producers, default: 2, max: 100, step: [0, 116], centred: true}
        parts:
          - {id: "p{n}", form: source, label: "Producer {n}", note: "over {HTTPS|SQS}", at: [60, 0], size: [124, 48]}
          - {id: "p{n}-ingress", form: queue, label: Ingress, at: [210, 0], size: [108, 88], when: storageFirst != false}
        links:
          - {from: "p{n}", to: "p{n}-ingress", tone: event}
          - {from: "p{n}-ingress right", to: router left, tone: event}
      - when: storageFirst == false
        links:
          - {from: "p{n} right", to: router left, via: [x 294], tone: event}

      # Each consumer has a stack of its own: delivery above, the retry loop below.
      - when: isolation != false
        repeat: {setting: consumers, default: 3, max: 100, step: [0, 228], centred: true}
        parts:
          - {id: "c{n}-stack", form: plate, label: "Consumer {n}", note: "over {HTTPS|SQS}", at: [842, 0], size: [724, 218]}
          - {id: "c{n}-buffer", form: queue, label: Buffer queue, at: [680, -37], size: [372, 72]}
          - {id: "c{n}-egress", form: pool, label: Egress, tone: request, at: [974, -45], size: [108, 88]}
          - {id: "c{n}", form: service, label: "Endpoint {n}", note: none done, at: [1132, -45], size: [116, 88]}
          - {id: "c{n}-dlq", form: store, label: Buffer DLQ, unit: failed, at: [548, 62], size: [108, 58]}
          - {id: "c{n}-handler", form: service, label: Failure handler, note: picks the wait, tone: retry, at: [693, 62], size: [134, 58]}
          - {id: "c{n}-scheduler", form: timer, label: Scheduler, unit: waiting, at: [840, 62], size: [108, 58]}
          - {id: "c{n}-final", form: store, label: Final DLQ, unit: dead, at: [974, 62], size: [108, 58]}
          - {id: "c{n}-owner", form: alarm, label: Owner, unit: notice(s), at: [1132, 62], size: [116, 58]}
        links:
          - {from: router right, to: "c{n}-buffer left", tone: event}
          - {from: "c{n}-buffer right -8", to: "c{n}-egress", tone: event, pull: true, label: PULL}
          - {from: "c{n}-egress", to: "c{n}", tone: request}
          - {from: "c{n}-buffer bottom -132", to: "c{n}-dlq top", tone: dead, dashed: true, label: Failed once}
          - {from: "c{n}-dlq", to: "c{n}-handler", tone: dead}
          - {from: "c{n}-handler top", to: "c{n}-buffer bottom", tone: retry, label: SQS delay}
          - {from: "c{n}-handler", to: "c{n}-scheduler", tone: retry}
          - {from: "c{n}-scheduler top -46", to: "c{n}-buffer bottom", tone: retry, label: Long wait}
          - {from: "c{n}-handler bottom", to: "c{n}-final bottom", via: [y 102], tone: dead, dashed: true}
          - {from: "c{n}-final top", to: "c{n}-buffer right 25", via: [y 17, x 894], tone: retry, dashed: true, label: Redrive, labelAt: [1004, 18]}
          - {from: "c{n}-final", to: "c{n}-owner", tone: alert}

      # Without isolation, one buffer queue and one pool serve all.
      - when: isolation == false
        parts:
          - {id: shared-buffer, form: queue, label: Shared buffer, at: [534, 0], size: [156, 140]}
          - {id: shared-egress, form: pool, label: Shared egress, tone: request, at: [728, 0], size: [132, 108]}
        links:
          - {from: router, to: shared-buffer, tone: event}
          - {from: shared-buffer, to: shared-egress, tone: event, pull: true, label: PULL}
      - when: isolation == false
        repeat: {setting: consumers, default: 3, max: 100, step: [0, 216], centred: true}
        parts:
          - {id: "s{n}-stack", part: "c{n}-stack", form: plate, label: "Consumer {n}", note: "over {HTTPS|SQS}", at: [1084, 0], size: [440, 206]}
          - {id: "s{n}", part: "c{n}", form: service, label: "Endpoint {n}", note: none done, at: [936, -38], size: [116, 58]}
          - {id: "s{n}-scheduler", part: "c{n}-scheduler", form: timer, label: Scheduler, unit: waiting, at: [1088, -38], size: [134, 58]}
          - {id: "s{n}-owner", part: "c{n}-owner", form: alarm, label: Owner, unit: notice(s), at: [1236, -38], size: [108, 58]}
          - {id: "s{n}-dlq", part: "c{n}-dlq", form: store, label: Buffer DLQ, unit: failed, at: [936, 52], size: [116, 58]}
          - {id: "s{n}-handler", part: "c{n}-handler", form: service, label: Failure handler, note: picks the wait, tone: retry,
             at: [1088, 52], size: [134, 58]}
          - {id: "s{n}-final", part: "c{n}-final", form: store, label: Final DLQ, unit: dead, at: [1236, 52], size: [108, 58]}
        links:
          - {from: shared-egress right, to: "s{n} left", via: [x 812], tone: request}
          - {from: shared-buffer top, to: "s{n}-dlq left", via: [y -104, x 830], tone: dead, dashed: true}
          - {from: "s{n}-dlq", to: "s{n}-handler", tone: dead}
          - {from: "s{n}-handler", to: "s{n}-scheduler", tone: retry}
          - {from: "s{n}-handler", to: "s{n}-final", tone: dead, dashed: true}
          - {from: "s{n}-final", to: "s{n}-owner", tone: alert}
          - {from: "s{n}-handler bottom", to: shared-buffer bottom, via: [y 93, x 848, y 104], tone: retry}
          - {from: "s{n}-final bottom", to: shared-buffer bottom, via: [y 93, x 848, y 104], tone: retry}
          - {from: "s{n}-scheduler left", to: shared-buffer bottom, via: [x 1009, y 7, x 848, y 104], tone: retry}
