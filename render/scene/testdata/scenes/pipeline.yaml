# A small scene with one of everything that Go and the browser must agree on.
views:
  - id: all
    title: A <small> scene
    parts:
      - {id: site, form: plate, label: Site, at: [330, 130], size: [660, 280]}
      - {id: inbox, form: queue, label: In & out, at: [70, 130]}
      - {id: workers, form: pool, label: Workers, at: [230, 130]}
      - {id: gate, form: balancer, label: Gate, at: [330, 130]}
      - {id: low, form: broker, label: Low, at: [480, 190]}
      - {id: high, form: broker, label: High, at: [480, 70]}
      - {id: spare, form: store, label: Spare, at: [70, 230], when: redistribution == on}
      - {id: groups, form: queue, label: Groups, at: [200, 400], size: [260, 170]}
    links:
      - {from: inbox, to: workers, pull: true}
      - {from: workers, to: gate}
      - {from: gate, to: low, curve: true}
      - {from: gate, to: high, curve: true}
      - {from: inbox, to: spare}
      - {from: high, to: low, quiet: true}
    connections:
      - {pool: workers, targets: [low, high]}
    sets:
      - repeat: {setting: consumers, default: 2, max: 100, step: [0, 80]}
        parts:
          - {id: "c{n}", form: service, label: "Reader {n}", at: [760, 70]}
        links:
          - {from: high, to: "c{n}"}
      - repeat: {setting: consumers, default: 2, max: 100, step: [0, 80], centred: true}
        parts:
          - {id: "s{n}", form: source, label: "Sender {n}", note: "over {mail|radio}", at: [-200, 400], size: [120, 48]}
        links:
          - {from: "s{n} bottom", to: groups bottom, via: [y 440, x -100, y 510]}
