package jobs

import (
	"fmt"
	"strconv"
	"time"

	"github.com/spf13/cobra"

	"warpath/api"
	"warpath/internal/cli/view"
	"warpath/internal/job"
	"warpath/internal/remote"
)

func newStatusCommand() *cobra.Command {
	var wait bool
	cmd := &cobra.Command{
		Use:   "status JOB",
		Short: "Show a job",
		Long: `Show a job. Here and in the other commands, JOB is a job's name, or the start or
the end of its id. A command that changes a job needs at least 8 digits of an id.`,
		Example: `  warpath status f0a2c377
  warpath status finals --wait --json`,
	}
	cmd.Flags().BoolVar(&wait, "wait", false, "show the job's progress until it ends")
	return asJobClient(cmd, remote.Read, func(client *api.Client, j api.Job, _ []string) (err error) {
		if wait {
			if j, err = waitForJob(cmd, client, j.ID); err != nil {
				return err
			}
		}
		if j.State == api.StateRunning && lacksWorkers(cmd.Context(), client) {
			defer fmt.Fprintln(cmd.ErrOrStderr(), noWorkerNotice)
		}
		return view.Result(cmd, j, jobDetails(j))
	})
}

// waitForJob shows a job's progress until it is no longer running, through any restart of the server.
func waitForJob(cmd *cobra.Command, client *api.Client, id string) (j api.Job, err error) {
	ctx, line, ended := cmd.Context(), view.NewLine(cmd.ErrOrStderr()), make(chan struct{})
	defer line.Clear()
	go func() {
		defer close(ended)
		j, err = remote.Follow(ctx, client, id, func(j api.Job) { line.Show(jobProgress(j)) }, func() { line.Show("waiting for the server") })
	}()
	for lacked := false; ; {
		select {
		case <-ended:
			return j, err
		case <-time.After(time.Second): // a job with no worker sends no events, so only asking tells
			lacks := lacksWorkers(ctx, client)
			if lacks && !lacked {
				line.Note(noWorkerNotice)
			}
			lacked = lacks
		}
	}
}

func jobDetails(j api.Job) string {
	cases := fmt.Sprintf("%d (%d solved, %d optimal), read as %s", j.Cases, j.Solved, j.Optimal, j.Layout)
	if j.Suits != nil {
		cases += " with the suits " + view.Name(j.Suits)
	}
	return view.Columns([][]string{
		{"id", j.ID},
		{"name", view.Name(j.Name)},
		{"state", showState(j)},
		{"strategy", j.Strategy},
		{"objective", string(j.Objective)},
		{"reuse", strconv.FormatBool(j.Reuse)},
		{"priority", strconv.Itoa(j.Priority)},
		{"owner", view.Name(j.Owner)},
		{"cases", cases},
		{"worst", showWorst(j)},
		{"total", view.Value("%d", j.Total)},
		{"mean", view.Value("%.1f", j.Mean)},
		{"lower bound", strconv.Itoa(j.LowerBound)},
		{"search", fmt.Sprintf("%d attempts in %.1fs", j.Attempts, j.SearchSeconds)},
		{"time limit", view.Value("%v", j.TimeLimit)},
		{"stall limit", view.Value("%v", j.StallLimit)},
		{"target", view.Value("%d", j.Target)},
		{"created", view.Time(&j.CreatedAt)},
		{"improved", view.Time(j.ImprovedAt)},
		{"finished", view.Time(j.FinishedAt)},
	})
}

func showWorst(j api.Job) string {
	if j.Worst == nil {
		return view.Unknown
	}
	return fmt.Sprintf("%d (case %s)", *j.Worst, view.Value("%d", j.WorstCase))
}

func jobProgress(j api.Job) string {
	score := job.Score{
		Cases: j.Cases, Solved: j.Solved, Optimal: j.Optimal, LowerBound: j.LowerBound,
		Worst: remote.Value(j.Worst), WorstCase: remote.Value(j.WorstCase), TotalRounds: remote.Value(j.Total),
	}
	return showState(j) + ": " + view.Score(score, job.Objective(j.Objective))
}

func showState(j api.Job) string {
	if j.Reason != nil {
		return fmt.Sprintf("%s (%s)", j.State, *j.Reason)
	}
	return string(j.State)
}
