package jobs

import (
	"github.com/spf13/cobra"

	"warpath/api"
	"warpath/internal/cli/cmdline"
	"warpath/internal/cli/view"
	"warpath/internal/deals"
)

func newDealsCommand() *cobra.Command {
	layout, output := deals.Lines, ""
	cmd := &cobra.Command{
		Use:     "deals ID",
		Short:   "Download a job's test set",
		Example: `  warpath deals 019b5c1e -o deals.txt`,
		Args:    cobra.ExactArgs(1),
	}
	cmdline.AddChoice(cmd, "layout", &layout, deals.Layouts(), "the layout to write")
	addOutputFlag(cmd, &output)
	asJobClient(cmd, func(client *api.Client, id string, _ []string) error {
		if view.WantsJSON(cmd) {
			layout = deals.JSON
		}
		deals, err := client.Deals(cmd.Context(), id, api.Layout(layout))
		if err != nil {
			return err
		}
		return save(cmd, output, deals)
	})
	cmd.MarkFlagsMutuallyExclusive("layout", "json")
	return cmd
}
