- id: hpa-tests
  title: The tests of the HPA controller, horizontal_test.go
  publisher: Kubernetes source code
  url: https://github.com/kubernetes/kubernetes/blob/9711f00a18f8ca3de9727d74d8c4385cea981792/pkg/controller/podautoscaler/horizontal_test.go

- id: artemis-delay-test
  title: The test of the redelivery multiplier, MultipliedDelayedMessageTest.java
  publisher: Apache ActiveMQ Artemis source code
  url: https://github.com/apache/activemq-artemis/blob/6700541d4604e2602551c8c64dac7d923fcbe165/tests/integration-tests/src/test/java/org/apache/activemq/artemis/tests/integration/scheduling/MultipliedDelayedMessageTest.java

- id: sqs-fifo
  title: FIFO delivery logic
  publisher: Amazon SQS Developer Guide
  url: https://github.com/awsdocs/amazon-sqs-developer-guide/blob/9c5e1db51ccb982d6e72d4dee164ac19499b6e8f/doc_source/FIFO-queues-understanding-logic.md

- id: sqs-timers
  title: Amazon SQS message timers
  publisher: Amazon SQS Developer Guide
  url: https://github.com/awsdocs/amazon-sqs-developer-guide/blob/9c5e1db51ccb982d6e72d4dee164ac19499b6e8f/doc_source/sqs-message-timers.md

- id: eventbridge-replay
  title: Replaying archived Amazon EventBridge events
  publisher: Amazon EventBridge User Guide
  url: https://github.com/awsdocs/amazon-eventbridge-user-guide/blob/4ddcc77a1f4b8402e9ea351f8e5ddcdaebded803/doc_source/eb-replay-archived-event.md

- id: scheduler-types
  title: Schedule types on EventBridge Scheduler
  publisher: EventBridge Scheduler User Guide
  url: https://docs.aws.amazon.com/scheduler/latest/UserGuide/schedule-types.html

- id: backoff-simulator
  title: A simulator of backoff and jitter
  publisher: AWS Samples
  url: https://github.com/aws-samples/aws-arch-backoff-simulator/blob/66cb169277051eea207dbef8c7f71767fe6af144/src/backoff_simulator.py

- id: echostream-edges
  title: Edges
  publisher: EchoStream documentation

- id: postnl-broker
  title: Design a mission critical serverless application for high resilience
  publisher: An article on the event broker of PostNL
