- id: sqs-visibility
  title: Amazon SQS visibility timeout
  publisher: Amazon SQS Developer Guide
  url: https://github.com/awsdocs/amazon-sqs-developer-guide/blob/0311141f627a299f9108367bc57bf5d0aeeb7d0e/doc_source/sqs-visibility-timeout.md
  note: An archived copy. Check quotas against the current guide.

- id: artemis-redelivery
  title: Message redelivery and undelivered messages
  publisher: Apache ActiveMQ Artemis User Manual
  url: https://github.com/apache/activemq-artemis/blob/04a9918ecdeecd1dca413ddecdce8418c35f002b/docs/user-manual/undelivered-messages.adoc
