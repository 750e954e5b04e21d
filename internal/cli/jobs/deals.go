package jobs

import (
	"github.com/spf13/cobra"

	"warpath/api"
	"warpath/internal/cli/cmdline"
	"warpath/internal/cli/view"
	"warpath/internal/deals"
	"warpath/internal/remote"
)

func newDealsCommand() *cobra.Command {
	layout, output := deals.Lines, cmdline.Output{}
	cmd := &cobra.Command{
		Use:   "deals JOB",
		Short: "Download a job's test set",
		Example: `  warpath deals f0a2c377 -o deals.txt
  warpath deals finals -o tests/`,
	}
	cmdline.AddChoice(cmd, "layout", &layout, deals.Layouts(), "the layout to write")
	output.AddTo(cmd, "write to this `file`; FOLDER/ or NAME.zip gets the test set in its files")
	asJobClient(cmd, remote.Read, func(client *api.Client, j api.Job, _ []string) error {
		if view.WantsJSON(cmd) {
			layout = deals.JSON
		}
		target := output.Target(cmd)
		if target.IsFolder() || target.IsZip() {
			cases, err := remote.Cases(cmd.Context(), client, j)
			if err != nil {
				return err
			}
			return target.WriteDeals(cases, fileNameOf(j), layout)
		}
		body, err := client.Deals(cmd.Context(), j.ID, api.Layout(layout))
		if err != nil {
			return err
		}
		return target.Write(copyOf(body))
	})
	cmd.MarkFlagsMutuallyExclusive("layout", "json")
	return cmd
}
