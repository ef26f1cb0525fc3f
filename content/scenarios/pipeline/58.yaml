title: The spike with a scale-up policy
summary: >-
  A behavior block lets the HPA add 100 pods in one step. It reaches the size that it wants at its first decision.
group: Production values
extends: pipeline/57
seeds: 20
settings:
  hpaGrowth: behavior
  scaleUpPods: 100
actions:
  - {at: 1s, do: burst 800}
expect:
  - delivered == 800
  - maxPodsE1 > 70
  - lastDoneSeconds < 60
focus: [e1-sqs, e1-pods]
compare: [pipeline/57]
story: |
  The wait for the first decision and the start of the pods remain. To shorten those, keep more pods running.

  The consumers and the API now get the whole spike in a few seconds. Check that they can take it.
