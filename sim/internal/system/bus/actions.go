package bus

import (
	"slices"
	"strconv"

	"github.com/pipebook/pipebook/sim"
)

func consumerWords(values sim.Values) (words []sim.Choice) {
	for n := 1; n <= values["consumers"].(int); n++ {
		id := "c" + strconv.Itoa(n)
		words = append(words, sim.Choice{Value: id, Label: "consumer " + id, Part: id})
	}
	return words
}

func finalDlqWords(values sim.Values) []sim.Choice {
	words := consumerWords(values)
	for i, word := range words {
		words[i].Label, words[i].Part = "the final DLQ of "+word.Value, word.Value+"-final"
	}
	return words
}

func partWords(values sim.Values) []sim.Choice {
	words := consumerWords(values)
	for n := 1; n <= values["producers"].(int); n++ {
		id := "p" + strconv.Itoa(n)
		words = append(words, sim.Choice{Value: id, Label: "the ingress of " + id, Part: id + "-ingress"})
	}
	return append(words, sim.Choice{Value: "router", Label: "the router", Part: "router"})
}

var actions = []sim.Action{
	{Verb: "kill", Usage: "kill ID", Effect: sim.Fault, WordsFor: partWords,
		Doc: "Stops the endpoint of a consumer (c1…), the ingress of a producer (p1…) or the router."},
	{Verb: "restart", Usage: "restart ID", Effect: sim.Repair, WordsFor: partWords, Doc: "Starts a part that was killed or is hung."},
	{Verb: "hang", Usage: "hang cN", Effect: sim.Fault, WordsFor: consumerWords,
		Doc: "Makes a consumer take requests and never answer them, until it is restarted."},
	{Verb: "redrive", Usage: "redrive cN", Effect: sim.Repair, WordsFor: finalDlqWords,
		Doc: "Sends each message in a consumer's final DLQ back to its buffer queue, for a new round of attempts."},
	{Verb: "drop", Usage: "drop cN", Effect: sim.Repair, WordsFor: finalDlqWords, Doc: "Purges a consumer's final DLQ, and no other."},
	{Verb: "replay", Usage: "replay cN AGE", Effect: sim.Repair, WordsFor: consumerWords,
		Amount: &sim.Setting{Key: "age", Type: sim.TypeTime, Max: "60d", Demo: sim.Assumed("1m")},
		Doc:    "Sends a consumer the archived events of the last AGE that match its rule, in no fixed order."},
}

var sections = []string{"Traffic", "Design", "Delivery", "Retries", "Failures", "Consumer c1", "Consumer c2", "Consumer c3"}

var buttons = slices.Concat([]sim.Button{
	{Section: "Traffic", Label: "Publish 1", Do: "publish"},
	{Section: "Traffic", Label: "Burst 25", Do: "burst 25"},
	{Section: "Traffic", Label: "Burst 250", Do: "burst 250"},
	{Section: "Failures", Label: "Send 1 poison", Do: "publish poison"},
	{Section: "Failures", Label: "Kill router", Do: "kill router", Part: "router", Undo: "restart router", UndoLabel: "Restart router"},
	{Section: "Failures", Label: "Kill ingress p1", Do: "kill p1", Part: "p1-ingress", Undo: "restart p1", UndoLabel: "Restart ingress p1"},
}, consumerButtons("c1"), consumerButtons("c2"), consumerButtons("c3"))

// consumerButtons gives restart a button of its own, because a hung consumer is not down.
func consumerButtons(id string) []sim.Button {
	section := "Consumer " + id
	return []sim.Button{
		{Section: section, Label: "Kill " + id, Do: "kill " + id},
		{Section: section, Label: "Hang " + id, Do: "hang " + id},
		{Section: section, Label: "Restart " + id, Do: "restart " + id},
		{Section: section, Label: "Redrive its final DLQ", Do: "redrive " + id},
		{Section: section, Label: "Drop its final DLQ", Do: "drop " + id},
		{Section: section, Label: "Replay the last minute", Do: "replay " + id + " 1m"},
	}
}
