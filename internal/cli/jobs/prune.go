package jobs

import (
	"errors"
	"fmt"
	"time"

	"github.com/spf13/cobra"

	"warpath/api"
	"warpath/internal/cli/cmdline"
	"warpath/internal/cli/view"
	"warpath/internal/remote"
)

type pruneCommand struct {
	age    time.Duration
	dryRun bool
}

func newPruneCommand() *cobra.Command {
	var p pruneCommand
	cmd := &cobra.Command{
		Use:   "prune --older-than AGE",
		Short: "Delete the jobs that ended long ago",
		Long: `Delete the jobs that stopped or finished more than AGE ago, and list them.
A user with the role write prunes only its own jobs.`,
		Example: `  warpath prune --older-than 30d --dry-run
  warpath prune --older-than 30d`,
		Args: cobra.NoArgs,
	}
	cmd.Flags().Func("older-than", "the `age` beyond which jobs go, such as 30d (required)", func(text string) (err error) {
		p.age, err = cmdline.ParseAge(text)
		return err
	})
	cmd.Flags().BoolVar(&p.dryRun, "dry-run", false, "list the jobs, and delete none")
	cobra.CheckErr(cmd.MarkFlagRequired("older-than"))
	asClient(cmd, func(client *api.Client, _ []string) error {
		jobs, err := remote.Prune(cmd.Context(), client, time.Now().Add(-p.age), p.dryRun)
		if err != nil && len(jobs) == 0 {
			return err
		}
		// What was deleted before a failure is listed all the same.
		return errors.Join(err, p.report(cmd, jobs))
	})
	return cmd
}

func (p *pruneCommand) report(cmd *cobra.Command, jobs []api.Job) error {
	table, summary := "", "Deleted %s.\n"
	if len(jobs) > 0 {
		table = jobTable(jobs)
	}
	if p.dryRun {
		summary = "Would delete %s.\n"
	}
	defer fmt.Fprintf(cmd.ErrOrStderr(), summary, view.Count(len(jobs), "job"))
	return view.Result(cmd, struct {
		Jobs   []api.Job `json:"jobs"`
		DryRun bool      `json:"dry_run"`
	}{jobs, p.dryRun}, table)
}
