package main

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"github.com/pipebook/pipebook/render/sweep"
	"github.com/pipebook/pipebook/sim/study"
)

type sweepCommand struct {
	changes
	vary, metrics []string
	seeds, report string
	json          bool
}

func newSweepCommand() *cobra.Command {
	s := new(sweepCommand)
	cmd := &cobra.Command{
		Use:   "sweep SCENARIO --vary KEY=VALUES...",
		Short: "Find the values of settings that hold for every seed",
		Long: fmt.Sprintf(`Run a scenario with each combination of some settings, over many seeds and on all
cores. For each combination, print the share of seeds that failed, the spread of
the metrics and the command that replays the worst seed. End with the answer.

VALUES is a list (1s,2s,5s), a range (0..4s:500ms), or both (1..5:1,forever).
A sweep has at most %d combinations and %d runs.

Exit status: 0 some combination held for every seed, 1 none did, 2 bad input.`, study.MaxCombinations, study.MaxRuns),
		Example: `  pipebook sweep 21 --vary redeliveryDelay=0..4s:0.5s --expect 'artemisDlq == 0'
  pipebook sweep 21 --vary redeliveryDelay=0..3s:1s --vary maxDeliveryAttempts=2..6 \
    --seeds 1-20 --expect 'artemisDlq == 0' --report review.html`,
		Args: namedArgs("SCENARIO"),
		RunE: s.run,
	}
	flags := cmd.Flags()
	flags.StringArrayVar(&s.vary, "vary", nil, "try each of `KEY=VALUES`; repeat it for a grid")
	flags.StringVar(&s.seeds, "seeds", "", "run with each seed of the range `A-B` (default 1 to the scenario's seeds, 1-100)")
	s.addSetFlag(cmd)
	s.addExpectFlag(cmd)
	flags.StringArrayVar(&s.metrics, "metric", nil, "show the metric `NAME` too, in the table and the report; may be repeated")
	flags.BoolVar(&s.json, "json", false, "print one line of JSON for each combination")
	flags.StringVar(&s.report, "report", "", "also write a self-contained HTML page to `FILE`")
	return cmd
}

func (s *sweepCommand) run(cmd *cobra.Command, args []string) error {
	if len(s.vary) == 0 {
		return usageError(cmd, "--vary is missing")
	}
	subject, err := s.find(args[0])
	if err != nil {
		return err
	}
	grid, err := s.plan(subject)
	if err != nil {
		return err
	}
	progress := newProgress(cmd, "Sweeping", grid.Runs())
	err = grid.Run(cmd.Context(), studyOptions(progress))
	progress.Done()
	if err != nil {
		return flagError(err, subject.file.Ref)
	}
	// The results go out first: a report that cannot be written must not lose them.
	if err := s.write(cmd, subject, grid); err != nil {
		return err
	}
	if s.report != "" {
		page, err := sweep.Page(grid, buildVersion().String())
		if err != nil {
			return err
		}
		if err := writeFile(s.report, page); err != nil {
			return err
		}
	}
	if !grid.AnyHeld() {
		return failed(errors.New("no combination held for every seed"))
	}
	return nil
}

func (s *sweepCommand) plan(subject subject) (grid *study.Sweep, err error) {
	seeds := study.Seeds{First: 1, Last: uint64(subject.file.Seeds)}
	if s.seeds != "" {
		if seeds, err = study.ParseSeeds(s.seeds); err != nil {
			return nil, flagError(err, "--seeds", s.seeds)
		}
	}
	for _, text := range s.vary {
		if _, err := study.ParseAxis(subject.System, text); err != nil {
			return nil, flagError(err, "--vary", text)
		}
	}
	if grid, err = study.NewSweep(subject.Subject, s.vary, seeds); err != nil {
		return nil, flagError(err, "--vary")
	}
	for _, name := range s.metrics {
		if err := grid.Show(name); err != nil {
			return nil, flagError(err, "--metric", name)
		}
	}
	return grid, checkReport("--report", s.report)
}

func (s *sweepCommand) write(cmd *cobra.Command, subject subject, grid *study.Sweep) error {
	out := bufio.NewWriter(cmd.OutOrStdout())
	if !s.json {
		writeSweep(out, subject, grid)
		return out.Flush()
	}
	for _, cell := range grid.Cells {
		if err := writeJSONLine(out, cell); err != nil {
			return err
		}
	}
	err := out.Flush()
	fmt.Fprintln(cmd.ErrOrStderr(), grid.Answer())
	return err
}

func writeSweep(w io.Writer, subject subject, grid *study.Sweep) {
	writeHeading(w, subject, "seeds "+grid.Seeds.String())
	if expect := grid.Scenario.Expect; len(expect) > 0 {
		fmt.Fprintln(w, "Expecting", printable(strings.Join(expect, " and ")))
	}
	fmt.Fprint(w, "Each metric is its median over the seeds, then its range; --metric adds one, and --json has all.\n\n")
	metrics := grid.Telling()
	unsettled := slices.ContainsFunc(grid.Cells, func(cell study.Cell) bool { return cell.Unsettled > 0 })
	var heading []string
	for _, axis := range grid.Axes {
		heading = append(heading, axis.Setting.Key)
	}
	if heading = append(heading, "failed"); unsettled {
		heading = append(heading, "unsettled")
	}
	for _, metric := range metrics {
		heading = append(heading, metric.Name)
	}
	rows, replays := &table{align: strings.Repeat("r", len(heading)+1)}, new(table)
	rows.add(append(heading, "worst seed")...)
	for _, cell := range grid.Cells {
		var row []string
		for _, axis := range grid.Axes {
			row = append(row, cell.Settings[axis.Setting.Key])
		}
		if row = append(row, study.Percent(cell.Failed, cell.Runs)); unsettled {
			row = append(row, study.Percent(cell.Unsettled, cell.Runs))
		}
		for _, metric := range metrics {
			row = append(row, cell.Summary(metric.Name))
		}
		rows.add(append(row, strconv.FormatUint(cell.WorstSeed, 10))...)
		replays.add(cell.Replay)
	}
	rows.write(w, "")
	fmt.Fprintln(w, "\nReplay the worst seed of each:")
	replays.write(w, "  ")
	fmt.Fprintf(w, "\n%s\n", grid.Answer())
}
