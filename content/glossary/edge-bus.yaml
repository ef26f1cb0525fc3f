- term: Edge
  also: [ordered edge]
  definition: In EchoStream, a queue that carries one type of message from one node to another, in order [@echostream-edges].

- term: Node
  definition: In EchoStream, a step of a flow. It sends messages to an edge, receives them from an edge, or does both.

- term: Message type
  definition: The kind of content that an edge carries. The two nodes of an edge must agree on it, and it never changes [@echostream-edges].

- term: FIFO queue
  also: [FIFO]
  definition: First in, first out. An SQS queue that gives out the messages of each message group in the order of their arrival [@sqs-fifo].

- term: Message group
  definition: The messages of a FIFO queue that have the same group id. Order holds inside a group, and not between groups [@sqs-fifo].

- term: Head-of-line blocking
  also: [blocked group]
  definition: The first message of a line cannot leave, so all messages behind it wait. In a FIFO queue, it is the price of order.

- term: Batch
  definition: The messages that one receive returns. SQS counts a receive for each of them, also for one that the client does not work on.

- term: Retention
  also: [retention period]
  definition: The age at which SQS deletes a message that nobody has deleted. It is 14 days at most [@sqs-create-queue].

- term: Purge
  definition: An order to delete all messages in a queue, those in flight too. You cannot get them back [@sqs-purge].

- term: Dead Letter Emitter
  definition: The EchoStream node that gets a message when its edge has no more tries for it [@echostream-edges].
  token: dead

- term: Alert Emitter
  definition: The EchoStream node that reports an edge whose oldest message is too old, and later reports that it is well again [@echostream-edges].
  token: alert

- term: Router
  also: [event bus]
  definition: The part of the retry bus that gives a copy of an event to each consumer whose rule matches it.

- term: EventBridge
  definition: The event bus service of AWS. PostNL uses it as the router, and for the archive [@postnl-broker].

- term: Storage first
  definition: A design in which each event goes into a queue before any other work. An outage of a later part then causes a delay, and not a loss.

- term: Ingress queue
  definition: In the retry bus, the queue that holds the events of one producer until the router has them.

- term: Buffer queue
  definition: In the retry bus, the queue that holds the messages for one consumer. New messages and retries both go through it.

- term: Egress
  definition: In the retry bus, the function that takes a message from a buffer queue and sends it to the consumer.

- term: Egress slot
  also: [slot]
  definition: Room for one attempt in progress. The number of slots is the most requests that the bus waits for at one time.

- term: Buffer DLQ
  definition: In the retry bus, the queue that gets a message after each failed attempt. The failure handler reads it immediately.

- term: Failure handler
  definition: In the retry bus, the function that chooses the wait before the next attempt, or sends the message to the final DLQ.

- term: Final DLQ
  definition: In the retry bus, the queue for the messages that have no attempts or no time left. The owner of the consumer redrives or drops them.

- term: SQS delay
  also: [message timer]
  definition: A time for which SQS hides a new message. It is 15 minutes at most [@sqs-timers].

- term: Scheduler
  also: [EventBridge Scheduler]
  definition: An AWS service that does an action at a set time, to the minute [@scheduler-types]. The retry bus uses it for long waits.

- term: Exponential backoff
  also: [backoff]
  definition: A rule that makes each wait between attempts a multiple of the last one, up to a cap.

- term: Retry ladder
  also: [ladder]
  definition: All the attempts for one message, with the waits between them.

- term: Retry window
  definition: The time after the first attempt in which the retry bus can make more attempts.

- term: Jitter
  definition: A random change to a wait. Messages that failed together then do not come back together.

- term: Retry storm
  definition: An overload that its own retries keep alive. It can continue long after its cause has gone.

- term: Replay
  definition: In the retry bus, a second delivery of past events from the archive. It does not keep their order [@eventbridge-replay].

- term: Blast radius
  definition: All that one failure can harm. Parts that share a queue or a pool of workers are in the same blast radius.
