package jobs

import (
	"github.com/spf13/cobra"

	"warpath/api"
	"warpath/internal/cli/view"
)

func newStopCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:     "stop JOB",
		Short:   "Stop work on a job, and keep its solutions",
		Example: `  warpath stop f0a2c377`,
		Args:    cobra.ExactArgs(1),
	}
	return asJobClient(cmd, func(client *api.Client, id string, _ []string) error {
		j, err := client.Stop(cmd.Context(), id)
		if err != nil {
			return err
		}
		return view.Result(cmd, j, jobProgress(j)+"\n")
	})
}
