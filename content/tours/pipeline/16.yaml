title: The HPA adds API pods
summary: >-
  A burst arrives, and the API is slow. The HPA asks for one pod for each request that is in work or waits. New pods need
  time to start, and they stay for a while after the load is gone. Each region scales by itself.
section: op-hpa
system: pipeline
duration: 30s
speed: 1.5
settings: {rate: 1, readPath: false, apiTime: 0.6s, consumerPins: 4/3/3}
actions:
  - {at: 0s, do: burst 60}
focus: [e1-consumers, e1-alb, e1-api, aurora-e1-1]
callouts:
  - {at: 0s, until: 6s, part: e1-api, text: One pod serves two requests at a time. A burst is coming.}
  - {at: 6s, until: 13s, part: e1-api, text: "Requests wait, so the HPA starts more pods."}
  - {at: 13s, until: 19s, part: e1-alb, text: The ALB gives each ready pod a request in turn.}
  - {at: 19s, until: 30s, part: e1-api, text: The pods go only after the load has stayed low.}
expect:
  - maxApiPodsE1 >= 4
  - maxApiPodsE2 >= 4
  - apiPodsE1 < maxApiPodsE1
  - delivered == published
