package jobs

import (
	"fmt"

	"github.com/spf13/cobra"

	"warpath/api"
	"warpath/internal/cli/view"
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
		Args: cobra.ExactArgs(1),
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
