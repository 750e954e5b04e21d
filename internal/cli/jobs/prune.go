package jobs

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"time"

	"github.com/spf13/cobra"

	"warpath/api"
	"warpath/internal/cli/cmdline"
	"warpath/internal/cli/view"
)

type pruneCommand struct {
	age    time.Duration
	dryRun bool
}

func newPruneCommand() *cobra.Command {
	var p pruneCommand
	cmd := &cobra.Command{
		Use:   "prune --older-than AGE",
		Short: "Delete old jobs that are not running",
		Long: `Delete the jobs that are not running and were created more than AGE ago, and list them.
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
		jobs, err := p.prune(cmd.Context(), client)
		if err != nil && len(jobs) == 0 {
			return err
		}
		// What was deleted before a failure is listed all the same.
		return errors.Join(err, p.report(cmd, jobs))
	})
	return cmd
}

func (p *pruneCommand) prune(ctx context.Context, client *api.Client) ([]api.Job, error) {
	user, err := client.User(ctx)
	if err != nil {
		return nil, err
	}
	filter := api.JobFilter{Before: time.Now().Add(-p.age)}
	if user.Role == api.RoleWrite && user.Name != nil {
		filter.Owner = *user.Name
	}
	pruned := []api.Job{}
	for j, err := range client.Jobs(ctx, filter) {
		if err == nil && j.State != api.StateRunning && !p.dryRun {
			j, err = deleteUnlessRunning(ctx, client, j.ID)
		}
		switch {
		case hasStatus(err, http.StatusNotFound): // someone else was quicker
		case err != nil:
			return pruned, err
		case j.State != api.StateRunning:
			pruned = append(pruned, j)
		}
	}
	return pruned, nil
}

// deleteUnlessRunning looks at a job again first: a page of large jobs takes long enough for one to be resumed.
func deleteUnlessRunning(ctx context.Context, client *api.Client, id string) (api.Job, error) {
	j, err := client.Job(ctx, id)
	if err != nil || j.State == api.StateRunning {
		return j, err
	}
	return j, client.Delete(ctx, id)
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
