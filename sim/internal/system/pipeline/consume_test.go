package pipeline_test

import (
	"fmt"
	"testing"
)

func TestAConsumerIsBusyFromDispatchUntilTheResponse(t *testing.T) {
	r := record(t, "consumers=1 kedaMin=2 acuMin=4", "0s burst 4")
	equal(t, "us-east-1", starts(r.moves("deliver", "e1")), "[2850 5020]")
	equal(t, "us-east-2", starts(r.moves("deliver", "e2")), "[2890 5410]")
}

func TestARollbackGoesToTheFront(t *testing.T) {
	r := record(t, "consumers=1 kedaMin=2", "0s publish api-poison", "0s burst 2")
	equal(t, "events", events(r.moves("deliver", "e1")), "[1 1 1 3]")
	r.want("api4xx=3 deadLettered=1 stuck=0")
}

func TestABrokerKillUsesNoAttemptAndTheRequestMayStillCommit(t *testing.T) {
	r := record(t, "", "0s publish", "4.1s kill e1-b1", "6s restart e1-b1", "6s reconnect e1")
	equal(t, "attempts", attempts(r.moves("deliver", "")), "[1 1]")
	r.wantAt(5500, "rows=1 unique=0")
	r.want("dedupWrite=1 unique=1")
}

func TestALostConnectionCostsEachBufferedMessageAnAttempt(t *testing.T) {
	const settings = "consumers=1 kedaMin=3 consumerWindow=10"
	record(t, settings, "0s burst 5", "3.5s disconnect e1").want("failedDeliveries=3")
	record(t, settings, "0s burst 5", "3.5s reconnect e1").want("failedDeliveries=1")
}

func TestTheOtherRegionTakesOverTheStandbyCopies(t *testing.T) {
	record(t, "procTime=10s", "0s publish", "4s outage e1").want("delivered=1 writer=e2-1")
	record(t, "procTime=10s mirroring=off", "0s publish", "4s outage e1").want("stranded=1")
}

func TestAfterAnOutageConsumersStartBeforeTheBackloggedAcksArrive(t *testing.T) {
	record(t, "procTime=10s", "0s publish", "4s outage e1", "60s restore e1").want("delivered=1 duplicates=1 stuck=0")
}

func TestTheThreeConsumeModes(t *testing.T) {
	for mode, want := range map[string]string{"perRegion": "[e1-consumers e2-consumers]", "sharedE1": "[e1-consumers e1-consumers]",
		"sharedBoth": "[e1-consumers e2-consumers e2-consumers e1-consumers]"} {
		equal(t, mode, targets(record(t, "consume="+mode, "0s burst 2").moves("deliver", "")), want)
	}
}

func TestTheDLQProcessorAcksOnlyAfterS3(t *testing.T) {
	poison := record(t, "", "0s publish api-poison")
	answered := poison.moves("wait for S3 to answer", "")[0].Start.Seconds() + 0.1
	r := record(t, "", "0s publish api-poison", fmt.Sprintf("%.3f kill e1-b1", answered), "60s restart e1-b1")
	r.want("s3Objects=1 s3Overwrites=1 dlqWaiting=0")
	record(t, "dlqProcessor=off", "0s publish api-poison").want("s3Objects=0 dlqWaiting=1 deadLettered=1")
}

func TestARunThatCannotSettleStopsAtItsDrainLimit(t *testing.T) {
	r := record(t, "maxDeliveryAttempts=forever", "0s publish api-poison")
	if r.want("stranded=1 drainSeconds=610"); r.Settled {
		t.Error("it settled")
	}
}

func TestDeadLetteringAndADiscardEachMirrorAnAck(t *testing.T) {
	record(t, "", "0s publish api-poison").want("mirrorCopies=1 artemisDlq=1 stuck=0")
	record(t, "deadLetterAddress=off", "0s publish api-poison").want("mirrorCopies=1 discarded=1 lost=1 stuck=0")
}

func TestTurningTheSynchronousMirrorOffFreesItsClients(t *testing.T) {
	const settings = "mirrorSync=on consumers=1 kedaMax=1 visibilityTimeout=1h"
	blocked := []string{"0s outage e2", "0s burst 2"}
	record(t, settings, blocked...).want("delivered=1 stranded=1")
	record(t, settings, append(blocked, "20s mirrorSync=off")...).want("delivered=2 duplicates=0 inSqs=0")
}

func TestAFaultAfterTheLastEventDoesNotLengthenTheDrain(t *testing.T) {
	record(t, "redistribution=on", "0s publish", "1m kill e1-b1", "2m reconnect e2").want("drainSeconds=5.72")
}

// Each broker gets a third of the messages, so the one with the fewest consumers decides.
func TestTheThinnestBrokerSetsTheDrainTime(t *testing.T) {
	for pins, consumers := range map[string]float64{"4/3/3": 3, "4/4/2": 2, "5/4/1": 1} {
		r := record(t, "kedaMin=10 acuMin=8 apiMin=10 consumerPins="+pins, "0s burst 600")
		got, work := r.Metric("drainSeconds").At(r.End).Number, 100*2.52/consumers
		if got < work || got > work+10 {
			t.Errorf("%s drains in %v s, and its work takes %v s", pins, got, work)
		}
	}
}
