- id: site-no-3d
  kind: site
  symptom: The page says that the 3D view cannot start
  also: [WebGL, blank, black, graphics, 2D instead]
  cause: The browser has no WebGL, or it could not load the 3D code. The message gives the reason.
  risk: no
  steps:
    - Go on in the 2D view. It has each run and each control.
    - For 3D, turn on hardware acceleration in the browser, and reload the page.
  see: [player-open]

- id: site-nothing-moves
  kind: site
  symptom: Nothing moves in the player
  also: [paused, frozen, stopped, still, reduced motion]
  cause: >-
    The run is paused or at its end. A link to a moment opens paused, and so does each run if your system asks for reduced motion.
  risk: no
  steps:
    - Press `Space`.
    - If a fork has no traffic, select **Start traffic** in the **Simulate** tab, and make sure that **Publish rate** is above 0.
  see: [player-timeline]

- id: site-clock-jumps
  kind: site
  symptom: The clock jumps ahead, or the messages are too fast to see
  also: [skipping ahead, speed, production, invisible]
  cause: The player skips the time in which nothing moves. Also, a hop in a `production` scenario takes only milliseconds.
  risk: no
  steps:
    - Open **Display**, and turn off **Skip quiet stretches**.
    - Press `<` to play slower, or press `.` to go one step at a time.
    - Follow one event. Its waterfall shows each hop, however short.
  see: [player-timeline, player-follow]

- id: site-run-did-not-load
  kind: site
  symptom: A run, a playback or the simulator does not load
  also: [network did not answer, a file is missing, WebAssembly, offline, try again]
  cause: The network failed, or the site was deployed again after you opened the page. A new deployment gives its files new names.
  risk: no
  steps:
    - Select **Try again**.
    - If the message says that a file is missing, reload the page. The address keeps your place and your changes.

- id: site-link-left-out
  kind: site
  symptom: The player says that a part of the link was left out
  also: [URL, parameter, no such scenario, no part, no event]
  cause: A parameter has a value that this site does not know. The player shows what the rest of the link asks for.
  risk: no
  steps:
    - Read the message. It names the parameter and the values that it can have.
    - Correct the address, or make a new link with **Copy a link to this moment**.
  see: [player-links]

- id: site-run-refused
  kind: site
  symptom: The simulator refuses a run, or the traffic stops at a limit
  also: [too many events, limit, recorded run, bad value]
  cause: A value is outside its limits, or the run has more events than the player can record.
  risk: no
  steps:
    - Read the message, and correct the value that it names.
    - For a large run, decrease the rate or the duration.
    - To run it at full size, select **Download scenario** and use `pipebook run`. That records nothing, and so allows far more events.
  see: [controls-links, cli-run]

- id: site-numbers-differ
  kind: site
  symptom: The counters do not agree with the numbers in the manual
  also: [different result, wrong number, seed, fork, tour]
  cause: >-
    The manual gives the end of a recorded run. The counters give the moment of the playhead, in the run that you see.
    That can be a fork, another seed or a step of the tour.
  risk: no
  steps:
    - If the page shows **Live**, select **Back to the recording**.
    - Make sure that the name at the top left is that of the scenario.
    - Press `End`.
  see: [reading-numbers]

- id: site-changes-by-itself
  kind: site
  symptom: A part fails or a setting changes, and I did not touch it
  also: [counters change, control moves, tour step, action]
  cause: The scenario or the tour step has its own actions. They also stay in a fork.
  risk: no
  steps:
    - Open the **Simulate** tab, and read the list under **This run**.
    - Remove the actions that you do not want.
  see: [controls-fork]

- id: site-no-read-path
  kind: site
  symptom: Center, Cube and the Query API are not on the diagram
  also: [read path, hidden, missing, UI]
  cause: Most scenarios and tour steps run with the read path off. A display option can also hide it.
  risk: no
  steps:
    - Open **Display**. If **Hide the read path** is there, turn it off.
    - In the **Simulate** tab, select **Ingestion + UIs**.
  replay: {scenario: pipeline/32, part: e1-query-api}
  see: [player-hide]

- id: site-no-mirror
  kind: site
  symptom: The mirror lines are faint, and no copies cross
  also: [cyan, mirror copies sent, mirroring off]
  cause: The mirror is off in this run.
  risk: no
  steps:
    - In the **Simulate** tab, turn on **Mirrored queues on**. Messages from before that moment get no copy.
  replay: {scenario: pipeline/44, part: mirror-2}

- id: site-action-does-nothing
  kind: site
  symptom: Switchover to e1-1, or another action, does nothing
  also: [nothing to do, e1-1 is down, restart, kill, stays down]
  cause: >-
    The action had nothing to do at that moment, and the event log says so. A switchover needs `e1-1` up and not already the writer.
    During a promotion, it waits its turn.
  risk: no
  steps:
    - If us-east-1 has an outage, end it.
    - If you killed `e1-1`, select **Restart e1-1**. The end of an outage does not start a part that you killed.
    - Select **Switchover to e1-1** again.
  see: [try-writer]

- id: site-no-panel
  kind: site
  symptom: I cannot find the Simulate panel or the counters
  also: [phone, side panel, hidden, collapsed, panel=0]
  cause: The side panel is closed. On a phone it starts closed, and an open card takes its place.
  risk: no
  steps:
    - On a wide screen, select **Side panel** at the top right.
    - On a phone, close the card, and tap **Simulate** or **Counters** at the bottom.
  see: [controls-fork]

- id: site-print-opens-settings
  kind: site
  symptom: Ctrl+P opens the reading settings and does not print
  also: [print, PDF, Aa]
  cause: In the manual, the first press opens the reading settings.
  risk: no
  steps:
    - Press the keys again, or select **Print**.
  see: [reading-print]

- id: site-page-not-found
  kind: site
  symptom: A page of the site shows "Page not found"
  also: ["404", missing chapter, missing scenario]
  cause: The address is wrong, or the build does not have that page. A manual from `pipebook init` starts without the built-in chapters and scenarios.
  risk: no
  steps:
    - Look for the page in [the contents](/manual) or in [the list of scenarios](/scenarios).
    - "In your own manual, set `include: everything` in `content/site.yaml`, and build again."
  see: [cli-build]

- id: site-build-fails
  kind: site
  symptom: pipebook build stops with a false claim or a broken link
  also: [error, expectation failed, exit status, serve shows an error, check]
  cause: The text no longer agrees with a run, or it names something that does not exist. The last good site is not changed.
  risk: no
  steps:
    - Go to the file and the line that the message gives.
    - For a false claim, run its scenario with the seed in the message. Then decide whether the text or the scenario is wrong.
    - Correct it, and build again.
  see: [cli-build, cli-checks]
