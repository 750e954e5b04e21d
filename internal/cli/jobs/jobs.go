package jobs

import (
	"fmt"
	"slices"
	"strconv"
	"time"

	"github.com/spf13/cobra"

	"warpath/api"
	"warpath/internal/cli/cmdline"
	"warpath/internal/cli/view"
	"warpath/internal/job"
	"warpath/internal/remote"
)

type jobList struct {
	Jobs []api.Job `json:"jobs"`
}

func newJobsCommand() *cobra.Command {
	var filter api.JobFilter
	var limit uint
	cmd := &cobra.Command{
		Use:   "jobs",
		Short: "List jobs, newest first",
		Example: `  warpath jobs --state running
  warpath jobs -q final --owner ann --before 2026-12-01`,
		Args: cobra.NoArgs,
	}
	cmdline.AddChoice(cmd, "state", &filter.State, []api.State{api.StateRunning, api.StateStopped, api.StateFinished},
		"list only the jobs in this state")
	addSearchFlag(cmd, &filter.Search, "jobs")
	cmd.Flags().StringVar(&filter.Owner, "owner", "", "list only this `user`'s jobs")
	cmd.Flags().Func("before", "list only the jobs created before this `time`, such as 2026-12-01, or this long ago, such as 7d",
		func(text string) (err error) {
			filter.Before, err = parseBefore(text, time.Now())
			return err
		})
	cmd.Flags().UintVar(&limit, "limit", 0, "list at most this many jobs (default: all)")
	return asClient(cmd, func(client *api.Client, _ []string) error {
		jobs, err := remote.Take(client.Jobs(cmd.Context(), filter), int(limit))
		if err != nil {
			return err
		}
		switch {
		case len(jobs) > 0 || view.WantsJSON(cmd):
		case filter == api.JobFilter{}:
			view.Note(cmd, "No jobs. Post one with 'warpath submit FILE'.")
		default:
			view.Note(cmd, "No jobs match.")
		}
		return view.Result(cmd, jobList{jobs}, jobTable(jobs))
	})
}

func addSearchFlag(cmd *cobra.Command, text *string, what string) {
	cmd.Flags().StringVarP(text, "q", "q", "", "list only the "+what+" whose name holds this `text`, in any letter case")
}

// parseBefore reads a time, in the zone of now unless it names one, or an age.
func parseBefore(text string, now time.Time) (time.Time, error) {
	if age, err := cmdline.ParseAge(text); err == nil {
		return now.Add(-age), nil
	}
	return job.ParseTime(text, now.Location())
}

func jobTable(jobs []api.Job) string {
	if len(jobs) == 0 {
		return ""
	}
	seeks := func(objectives ...api.Objective) func(api.Job) bool {
		return func(j api.Job) bool { return slices.Contains(objectives, j.Objective) }
	}
	return tableOf(jobs, []column[api.Job]{
		{"ID", func(j api.Job) string { return j.ID }, nil},
		{"STATE", showState, nil},
		{"SOLVED", func(j api.Job) string { return fmt.Sprintf("%d/%d", j.Solved, j.Cases) }, nil},
		{"WORST", func(j api.Job) string { return view.Value("%d", j.Worst) }, nil},
		{"MEAN", func(j api.Job) string { return view.Value("%.1f", j.Mean) }, nil},
		{"BOUND", func(j api.Job) string { return strconv.Itoa(j.LowerBound) }, nil},
		{"TOTAL", func(j api.Job) string { return view.Value("%d", j.Total) }, seeks(api.ObjectiveTotal)},
		{"OPTIMAL", func(j api.Job) string { return strconv.Itoa(j.Optimal) }, seeks(api.ObjectiveProofs)},
		{"OBJECTIVE", func(j api.Job) string { return string(j.Objective) }, seeks(api.ObjectiveTotal, api.ObjectiveProofs)},
		{"PRIORITY", func(j api.Job) string { return strconv.Itoa(j.Priority) },
			func(j api.Job) bool { return j.Priority != job.DefaultPriority }},
		{"OWNER", func(j api.Job) string { return view.Name(j.Owner) }, func(j api.Job) bool { return j.Owner != nil }},
		{"CREATED", func(j api.Job) string { return view.Time(&j.CreatedAt) }, nil},
		{"NAME", func(j api.Job) string { return view.Name(j.Name) }, nil},
	}...)
}

// column is one of a table's.
type column[T any] struct {
	title string
	cell  func(T) string
	tells func(T) bool // if set, the column is left out unless this holds for some row
}

func tableOf[T any](items []T, all ...column[T]) string {
	rows := make([][]string, 1+len(items))
	for _, c := range all {
		if c.tells != nil && !slices.ContainsFunc(items, c.tells) {
			continue
		}
		rows[0] = append(rows[0], c.title)
		for i, item := range items {
			rows[1+i] = append(rows[1+i], c.cell(item))
		}
	}
	return view.Columns(rows)
}
