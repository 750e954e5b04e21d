package jobs

import (
	"github.com/spf13/cobra"

	"warpath/api"
	"warpath/internal/cli/view"
	"warpath/internal/remote"
)

func newStopCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:     "stop JOB",
		Short:   "Stop work on a job, and keep its solutions",
		Example: `  warpath stop f0a2c377`,
	}
	return asJobClient(cmd, remote.Change, func(client *api.Client, j api.Job, _ []string) error {
		j, err := client.Stop(cmd.Context(), j.ID)
		if err != nil {
			return err
		}
		return view.Result(cmd, j, jobProgress(j)+"\n")
	})
}
