package scenario_test

import (
	"context"
	"fmt"
	"log"

	"github.com/pipebook/pipebook/sim/scenario"
)

// Does a redelivery delay of 3 s outlast 6 s without a database writer?
func ExampleRun() {
	for _, delay := range []string{"0", "3s"} {
		result, err := scenario.Run(context.Background(), scenario.Scenario{
			System:   "pipeline",
			Seed:     scenario.DefaultSeed,
			Settings: map[string]string{"redeliveryDelay": delay, "localFailoverTime": "6s"},
			Actions:  []scenario.Action{{At: "20s", Do: "kill writer"}},
			Expect:   []string{"artemisDlq == 0"},
		})
		if err != nil {
			log.Fatal(err)
		}
		fmt.Println(delay, result.OK)
	}
	// Output:
	// 0 false
	// 3s true
}
