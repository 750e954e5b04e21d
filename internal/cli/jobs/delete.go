package jobs

import (
	"github.com/spf13/cobra"

	"warpath/api"
	"warpath/internal/cli/view"
)

func newDeleteCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:     "delete JOB",
		Short:   "Delete a job with its solutions",
		Example: `  warpath delete f0a2c377`,
		Args:    cobra.ExactArgs(1),
	}
	return asJobClient(cmd, func(client *api.Client, id string, _ []string) error {
		if err := client.Delete(cmd.Context(), id); err != nil {
			return err
		}
		return view.Result(cmd, struct {
			Deleted string `json:"deleted"`
		}{id}, "deleted "+id+"\n")
	})
}
