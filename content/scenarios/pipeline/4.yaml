title: One queue name, and only us-east-1 consumes
summary: >-
  The consumers in us-east-2 stand by. Events that enter there reach a consumer only as mirror copies.
group: Topology
extends: pipeline/1
settings:
  consume: sharedE1
expect:
  - duplicates == 0
  - crossWrites == 0
  - maxApiPodsE2 == 1
  - lost == 0
focus: [e1-cluster, mirror-2, e2-cluster]
compare: [pipeline/3, pipeline/1]
story: |
  With one side consuming there are no duplicates, and us-east-1 does all the work.

  There is a trap. The partner does not balance mirror copies. If the NLB gives a broker in us-east-1 no consumer, the
  copies that land on it are stranded, though nothing has failed. Look at the range over the seeds.
