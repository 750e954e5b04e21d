package jobs

import (
	"fmt"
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
		if len(jobs) == 0 && !view.WantsJSON(cmd) {
			notice := "No jobs. Post one with 'warpath submit FILE'."
			if filter != (api.JobFilter{}) {
				notice = "No jobs match."
			}
			fmt.Fprintln(cmd.ErrOrStderr(), notice)
			return nil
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
