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

func newPruneCommand() *cobra.Command {
	var age time.Duration
	var dryRun, records bool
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
		age, err = cmdline.ParseAge(text)
		return err
	})
	cmd.Flags().BoolVar(&dryRun, "dry-run", false, "say what would go, and delete nothing")
	cmd.Flags().BoolVar(&records, "records", false, "delete records, and not jobs")
	cobra.CheckErr(cmd.MarkFlagRequired("older-than"))
	return asClient(cmd, func(client *api.Client, _ []string) error {
		before, verb := time.Now().Add(-age), "Deleted"
		if dryRun {
			verb = "Would delete"
		}
		if records {
			result, err := client.DeleteRecords(cmd.Context(), api.DeleteRecordsOptions{Before: before, DryRun: dryRun})
			if err != nil {
				return err
			}
			return view.Result(cmd, struct {
				Records int64 `json:"records"`
				DryRun  bool  `json:"dry_run"`
			}{result.Deleted, dryRun}, fmt.Sprintf("%s %s.\n", verb, view.Count(int(result.Deleted), "record")))
		}
		jobs, err := remote.Prune(cmd.Context(), client, before, dryRun)
		if err != nil && len(jobs) == 0 {
			return err
		}
		// What was deleted before a failure is listed all the same.
		defer view.Note(cmd, "%s %s.", verb, view.Count(len(jobs), "job"))
		return errors.Join(err, view.Result(cmd, struct {
			Jobs   []api.Job `json:"jobs"`
			DryRun bool      `json:"dry_run"`
		}{jobs, dryRun}, jobTable(jobs)))
	})
}
