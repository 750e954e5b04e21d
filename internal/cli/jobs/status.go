package jobs

import (
	"fmt"

	"github.com/spf13/cobra"

	"warpath/api"
	"warpath/internal/cli/view"
)

func newStatusCommand() *cobra.Command {
	var wait bool
	cmd := &cobra.Command{
		Use:   "status JOB",
		Short: "Show a job",
		Long:  "Show a job. Here and in the other commands, JOB is an id, its start or its end, or a name, if only one job fits.",
		Example: `  warpath status f0a2c377
  warpath status finals --wait --json`,
		Args: cobra.ExactArgs(1),
	}
	cmd.Flags().BoolVar(&wait, "wait", false, "show the job's progress until it ends")
	return asJobClient(cmd, func(client *api.Client, id string, _ []string) error {
		j, err := client.Job(cmd.Context(), id)
		if err == nil && wait {
			j, err = waitForJob(cmd, client, id)
		}
		if err != nil {
			return err
		}
		if j.State == api.StateRunning && lacksWorkers(cmd.Context(), client) {
			defer fmt.Fprintln(cmd.ErrOrStderr(), noWorkerNotice)
		}
		return view.Result(cmd, j, jobDetails(j))
	})
}
