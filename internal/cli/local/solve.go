package local

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"runtime"
	"time"

	"github.com/spf13/cobra"

	"warpath/internal/cli/cmdline"
	"warpath/internal/cli/view"
	"warpath/internal/deals"
	"warpath/internal/job"
	"warpath/internal/optimize"
	"warpath/internal/search/portfolio"
	"warpath/internal/solutions"
	"warpath/internal/war"
)

// solveFlags are the settings of the solve command.
type solveFlags struct {
	solver optimize.Solver
	cmdline.TestSet
	time    time.Duration
	workers int
	format  solutions.Format
	zero    war.Zero
	output  string
	report  string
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

With one worker and --attempts in place of --time, a seed gives the same output
on every run.`,
		Example: `  warpath solve deals.txt --time 1m -o solutions.txt
  warpath generate --cases 5 --cards 20 | warpath solve - --strategy exact --json
  warpath solve tests/ -o solutions/ --report cases.csv
  warpath solve deals.txt --workers 1 --seed 7 --attempts 500`,
		Args: cobra.MinimumNArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error { return f.run(cmd, args) },
	}
	flags := cmd.Flags()
	flags.Var(cmdline.Duration(&f.time), "time", "stop after this long; no limit if only --attempts is given")
	flags.IntVar(&f.solver.Attempts, "attempts", 0, "stop after this many attempts")
	flags.IntVar(&f.Options.Target, "target", 0, "stop when the objective reaches this many rounds or proofs")
	flags.IntVar(&f.workers, "workers", runtime.GOMAXPROCS(0), "the searches to run at once")
	flags.Uint64Var(&f.solver.Seed, "seed", 1, "the seed of the search's random choices")
	flags.StringVarP(&f.output, "output", "o", "", "write the solutions to this `file`, or into FOLDER/ with a file for each input")
	flags.StringVar(&f.report, "report", "", "also write each case's length, bound and attempts to this `file`, as CSV")
	view.AddJSONFlag(cmd)
	f.AddTo(cmd, "strategy", "objective", "stall_limit")
	cmdline.AddFormat(cmd, &f.format)
	cmdline.AddZero(cmd, &f.zero)
	cmd.MarkFlagsMutuallyExclusive("json", "format")
	return cmd
}

func (f *solveFlags) run(cmd *cobra.Command, paths []string) error {
	if err := f.check(); err != nil {
		return cmdline.UsageError{Err: err}
	}
	f.settleLimits(cmd)
	if view.WantsJSON(cmd) {
		f.format = solutions.JSON
	}
	files, err := cmdline.ListInput(cmd, paths)
	if err != nil {
		return err
	}
	if err := errors.Join(view.CheckBeside(f.output, files), view.CheckBeside(f.report, files), view.CheckOutput(f.report)); err != nil {
		return err
	}
	set, err := deals.Read(files, f.Layout, f.Options)
	if err != nil {
		return err
	}
	output, err := view.PlanOutput(f.output, set, files)
	if err != nil {
		return err
	}
	if err := f.prepare(set.Options); err != nil {
		return err
	}
	fmt.Fprint(cmd.ErrOrStderr(), view.TestSet(set, view.SkippedInPassing))

	started, objective := time.Now(), f.solver.Options.Objective
	memory := optimize.NewMemory(set.Deals())
	searchErr := showingProgress(cmd, memory, objective, func(ctx context.Context) error { return f.solver.Run(ctx, memory) })
	if err := errors.Join(f.writeSolutions(cmd, output, set, memory), f.writeReport(cmd, set, memory)); err != nil {
		return errors.Join(searchErr, err)
	}
	sum := memory.Summary()
	fmt.Fprintf(cmd.ErrOrStderr(), "%s; %d attempts in %s\n", view.Score(sum.Score, objective), sum.Attempts, time.Since(started).Round(time.Millisecond))
	if searchErr == nil && !sum.Complete() {
		return fmt.Errorf("stopped with %d of %d cases unsolved; the others are written", sum.Cases-sum.Solved, sum.Cases)
	}
	return searchErr
}

// maxSolveWorkers keeps a slip of the finger from using up the memory.
const maxSolveWorkers = 4096

func (f *solveFlags) check() error {
	switch {
	case f.workers < 1 || f.workers > maxSolveWorkers:
		return fmt.Errorf("--workers is %d, and must be from 1 to %d", f.workers, maxSolveWorkers)
	case f.time < 0:
		return fmt.Errorf("--time is %s, and must not be negative", f.time)
	case f.solver.Attempts < 0:
		return fmt.Errorf("--attempts is %d, and must not be negative", f.solver.Attempts)
	case f.Options.Target < 0:
		return fmt.Errorf("--target is %d, and must not be negative", f.Options.Target)
	case f.report != "" && filepath.Clean(f.report) == filepath.Clean(cmp.Or(f.output, cmdline.StandardStream)):
		return errors.New("--report and the solutions need a file each")
	}
	return nil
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
	case f.solver.Attempts > 0:
		f.Options.TimeLimit = job.NoLimit
	}
}

// prepare completes the solver.
func (f *solveFlags) prepare(options job.Options) error {
	options.TimeLimit = cmp.Or(options.TimeLimit, f.time)
	f.solver.Options = options.WithDefaults()
	for range f.workers {
		strategy, err := portfolio.New(f.solver.Options.Strategy)
		if err != nil {
			return err
		}
		f.solver.Strategies = append(f.solver.Strategies, strategy)
	}
	return nil
}

func (f *solveFlags) writeSolutions(cmd *cobra.Command, output view.Output, set deals.Set, memory *optimize.Memory) error {
	return output.Write(cmd, f.format, func(i int) (job.Solution, error) {
		c := memory.Case(i + 1)
		moves, err := f.zero.Export(c.Deal, c.Moves)
		return job.Solution{Name: set.Cases[i].Name, Moves: moves, FoundBy: c.FoundBy, LowerBound: c.LowerBound}, err
	})
}

func (f *solveFlags) writeReport(cmd *cobra.Command, set deals.Set, memory *optimize.Memory) error {
	if f.report == "" {
		return nil
	}
	return view.WriteOutput(cmd, f.report, func(w io.Writer) error {
		writer := solutions.NewReportWriter(w)
		for i, named := range set.Cases {
			c := memory.Case(i + 1).CaseSummary
			c.Name, c.Cards = named.Name, named.Deal.Size()
			if err := writer.Write(c); err != nil {
				return err
			}
		}
		return writer.Close()
	})
}

// showingProgress runs work, and meanwhile shows how the job in memory stands.
func showingProgress(cmd *cobra.Command, memory *optimize.Memory, objective job.Objective, work func(context.Context) error) error {
	line := view.NewLine(cmd.ErrOrStderr())
	defer line.Clear()
	started := time.Now()
	ticker := time.NewTicker(250 * time.Millisecond)
	defer ticker.Stop()
	ended := make(chan error)
	go func() { ended <- work(cmd.Context()) }()
	for last := ""; ; {
		select {
		case err := <-ended:
			return err
		case <-ticker.C:
			if text := view.Score(memory.Summary().Score, objective); line.Live || text != last {
				if line.Show(fmt.Sprintf("%s  %s", time.Since(started).Round(time.Second), text)) {
					last = text
				}
			}
		}
	}
}
