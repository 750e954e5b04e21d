package jobs

import (
	"github.com/spf13/cobra"

	"warpath/api"
	"warpath/internal/cli/cmdline"
	"warpath/internal/deals"
	"warpath/internal/remote"
)

func newDealsCommand() *cobra.Command {
	layout := deals.Lines
	cmd := &cobra.Command{
		Use:   "deals JOB",
		Short: "Download a job's test set",
		Example: `  warpath deals f0a2c377 -o deals.txt
  warpath deals finals -o tests/`,
	}
	cmdline.AddFormat(cmd, "layout", &layout, deals.Layouts(), "the layout to write")
	output := cmdline.AddOutput(cmd, "write to this `file`; FOLDER/ or NAME.zip gets the test set in its files")
	return asJobClient(cmd, remote.Read, func(client *api.Client, j api.Job, _ []string) error {
		if output.InFiles() {
			cases, err := remote.Cases(cmd.Context(), client, j)
			if err != nil {
				return err
			}
			return output.WriteDeals(cases, fileNameOf(j), layout)
		}
		body, err := client.Deals(cmd.Context(), j.ID, api.Layout(layout))
		if err != nil {
			return err
		}
		return output.Write(copyOf(body))
	})
}
