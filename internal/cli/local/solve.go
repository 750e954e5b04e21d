package local

import (
	"cmp"
	"errors"
	"fmt"
	"time"

	"github.com/spf13/cobra"

	"warpath/internal/cli/cmdline"
	"warpath/internal/cli/view"
	"warpath/internal/job"
	"warpath/internal/solutions/save"
	"warpath/internal/solve"
	"warpath/internal/textfile"
)

// solveFlags are the settings of the solve command.
type solveFlags struct {
	cmdline.TestSet
	settings solve.Settings
	time     time.Duration
	output   *save.Options
	report   string
}

func newSolveCommand() *cobra.Command {
	f := solveFlags{time: 10 * time.Second}
	cmd := &cobra.Command{
		Use:   "solve FILE...",
		Short: "Find short games for a test set, with no server or database",
		Long: `Find short games for a test set. The time goes to the longest game first, or
with --objective to the shortest total or the most proofs.

The solutions go to standard output, and the progress to standard error. A limit
waits until every case has a solution. Ctrl-C writes the best so far.
With -o, solve starts from the games in that file, and saves to it every 10 s.

With one worker and --attempts in place of --time, a seed gives the same output
on every run.`,
		Example: `  warpath solve deals.txt --time 1m -o solutions.txt
  warpath generate --cases 5 --cards 20 | warpath solve - --strategy exact --json
  warpath solve tests/ --each -o solutions/ --report cases.csv
  warpath solve deals.txt --workers 1 --seed 7 --attempts 500`,
		Args: cobra.MinimumNArgs(1),
		RunE: f.run,
	}
	flags := cmd.Flags()
	flags.Var(cmdline.Duration(&f.time), "time", "stop after this long; no limit if only --attempts is given")
	flags.IntVar(&f.settings.Attempts, "attempts", 0, "stop after this many attempts")
	flags.IntVar(&f.Options.Target, "target", 0, "stop when the objective reaches this many rounds or proofs")
	flags.IntVar(&f.settings.Workers, "workers", cmdline.Cores(), "the searches to run at once")
	flags.Uint64Var(&f.settings.Seed, "seed", 1, "the seed of the search's random choices")
	flags.StringVar(&f.report, "report", "", "also write each case's length, bound and attempts to this `file`, as CSV")
	flags.BoolVar(&f.settings.Each, "each", false, "make each file a test set of its own, with an equal share of the time")
	f.AddTo(cmd, "strategy", "objective", "stall_limit")
	f.output = cmdline.AddSolutions(cmd)
	return cmd
}

func (f *solveFlags) run(cmd *cobra.Command, paths []string) error {
	if err := f.check(); err != nil {
		return err
	}
	f.settleLimits(cmd)
	set, err := f.Read(cmd, paths)
	if err != nil {
		return err
	}
	set.Options.TimeLimit = cmp.Or(set.Options.TimeLimit, f.time)
	f.settings.Options = set.Options.WithDefaults()
	if err := f.settings.Fit(len(set.Cases)); err != nil {
		return err
	}
	output, err := cmdline.OpenOutput(cmd, *f.output, set)
	if err != nil {
		return err
	}
	report := *output.Target
	if report.Path = f.report; f.report != "" {
		if err := checkReport(report, output); err != nil {
			return err
		}
	}
	fmt.Fprint(cmd.ErrOrStderr(), view.InPassing(set, f.settings.Each))

	started := time.Now()
	search, err := solve.New(f.settings, set.Cases, output)
	if err != nil {
		return err
	}
	line, last := view.NewLine(cmd.ErrOrStderr()), ""
	output.Note = line.Note
	kept, err := search.Run(cmd.Context(), func(score job.Score) {
		text := view.Score(score, search.Objective)
		if (line.Live || text != last) && line.Show(fmt.Sprintf("%s  %s", time.Since(started).Round(time.Second), text)) {
			last = text
		}
	})
	line.Clear()
	if f.report != "" {
		err = errors.Join(err, report.Write(search.WriteReport))
	}
	sum := search.Summary()
	view.Kept(cmd, kept, output.Path)
	view.Note(cmd, "%s; %s in %s", view.Score(sum.Score, search.Objective), view.Count(sum.Attempts, "attempt"), time.Since(started).Round(time.Millisecond))
	for file, score := range search.Files {
		view.Note(cmd, "%s: %s", textfile.Printable(file), view.Score(score, search.Objective))
	}
	if err == nil && !sum.Complete() {
		return fmt.Errorf("stopped with %d of %d cases unsolved; the others are written", sum.Cases-sum.Solved, sum.Cases)
	}
	return err
}

func checkReport(report save.Target, output *save.Output) error {
	if output.Uses(report.Path) || report.IsStdout() && output.IsStdout() {
		return cmdline.Usagef("--report and the solutions need a file each")
	}
	return report.Check()
}

// maxSolveWorkers keeps a slip of the finger from using up the memory.
const maxSolveWorkers = 4096

func (f *solveFlags) check() error {
	if f.settings.Workers < 1 || f.settings.Workers > maxSolveWorkers {
		return cmdline.Usagef("--workers is %d, and must be from 1 to %d", f.settings.Workers, maxSolveWorkers)
	}
	return cmp.Or(cmdline.AtLeast("--time", f.time, 0), cmdline.AtLeast("--attempts", f.settings.Attempts, 0), cmdline.AtLeast("--target", f.Options.Target, 0))
}

// settleLimits turns the flags that limit the search into options, which those of a JSON test set yield to.
func (f *solveFlags) settleLimits(cmd *cobra.Command) {
	given := cmd.Flags().Changed
	if given("target") && f.Options.Target == 0 {
		f.Options.Target = job.NoLimit
	}
	switch {
	case given("time"): // zero asks for first solutions only
		f.Options.TimeLimit = max(f.time, time.Nanosecond)
	case f.settings.Attempts > 0:
		f.Options.TimeLimit = job.NoLimit
	}
}
