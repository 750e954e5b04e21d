package jobs

import (
	"errors"
	"time"

	"github.com/spf13/cobra"

	"warpath/api"
	"warpath/internal/cli/cmdline"
	"warpath/internal/cli/view"
	"warpath/internal/remote"
)

type pruneCommand struct {
	age     time.Duration
	dryRun  bool
	records bool
}

func newPruneCommand() *cobra.Command {
	var p pruneCommand
	cmd := &cobra.Command{
		Use:   "prune --older-than AGE",
		Short: "Delete the jobs that ended long ago",
		Long: `Delete the jobs that stopped or finished more than AGE ago, and list them.
A user with the role write prunes only its own jobs. Their records stay.

With --records, an admin deletes no jobs, but the records that were set more than AGE
ago and whose deals are in no job. That is the only way to lose a record.`,
		Example: `  warpath prune --older-than 30d --dry-run
  warpath prune --older-than 30d
  warpath prune --records --older-than 365d`,
		Args: cobra.NoArgs,
	}
	cmd.Flags().Func("older-than", "the `age` beyond which they go, such as 30d (required)", func(text string) (err error) {
		p.age, err = cmdline.ParseAge(text)
		return err
	})
	cmd.Flags().BoolVar(&p.dryRun, "dry-run", false, "say what would go, and delete nothing")
	cmd.Flags().BoolVar(&p.records, "records", false, "delete records, and not jobs")
	cobra.CheckErr(cmd.MarkFlagRequired("older-than"))
	return asClient(cmd, func(client *api.Client, _ []string) error {
		before := time.Now().Add(-p.age)
		if p.records {
			return p.pruneRecords(cmd, client, before)
		}
		jobs, err := remote.Prune(cmd.Context(), client, before, p.dryRun)
		if err != nil && len(jobs) == 0 {
			return err
		}
		// What was deleted before a failure is listed all the same.
		return errors.Join(err, p.report(cmd, jobs))
	})
}

func (p *pruneCommand) report(cmd *cobra.Command, jobs []api.Job) error {
	table := ""
	if len(jobs) > 0 {
		table = jobTable(jobs)
	}
	defer view.Note(cmd, "%s", p.summary(len(jobs), "job"))
	return view.Result(cmd, struct {
		Jobs   []api.Job `json:"jobs"`
		DryRun bool      `json:"dry_run"`
	}{jobs, p.dryRun}, table)
}

func (p *pruneCommand) pruneRecords(cmd *cobra.Command, client *api.Client, before time.Time) error {
	result, err := client.DeleteRecords(cmd.Context(), api.DeleteRecordsOptions{Before: before, DryRun: p.dryRun})
	if err != nil {
		return err
	}
	return view.Result(cmd, struct {
		Records int64 `json:"records"`
		DryRun  bool  `json:"dry_run"`
	}{result.Deleted, p.dryRun}, p.summary(int(result.Deleted), "record")+"\n")
}

func (p *pruneCommand) summary(count int, noun string) string {
	if p.dryRun {
		return "Would delete " + view.Count(count, noun) + "."
	}
	return "Deleted " + view.Count(count, noun) + "."
}
