package jobs

import (
	"cmp"
	"fmt"

	"github.com/spf13/cobra"

	"warpath/api"
	"warpath/internal/cli/view"
	"warpath/internal/remote"
)

func newDeleteCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:     "delete JOB",
		Short:   "Delete a job; the records of its deals stay",
		Example: `  warpath delete f0a2c377`,
	}
	return asJobClient(cmd, remote.Change, func(client *api.Client, j api.Job, _ []string) error {
		if err := client.Delete(cmd.Context(), j.ID); err != nil {
			return err
		}
		return view.Result(cmd, struct {
			Deleted string  `json:"deleted"`
			Name    *string `json:"name"`
		}{j.ID, j.Name}, fmt.Sprintf("deleted %s (%s)\n", j.ID, view.Name(cmp.Or(j.Name, new("no name")))))
	})
}
