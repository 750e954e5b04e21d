package jobs

import (
	"github.com/spf13/cobra"

	"warpath/api"
	"warpath/internal/cli/cmdline"
	"warpath/internal/cli/view"
	"warpath/internal/deckfile"
)

func newDealsCommand() *cobra.Command {
	layout, output := deckfile.Lines, ""
	cmd := &cobra.Command{
		Use:     "deals ID",
		Short:   "Download a job's test set",
		Example: `  warpath deals 019b5c1e -o deals.txt`,
		Args:    cobra.ExactArgs(1),
	}
	cmdline.AddOneOf(cmd, "layout", &layout, deckfile.Layouts(), "the layout to write")
	addOutputFlag(cmd, &output)
	asJobClient(cmd, func(client *api.Client, id string, _ []string) error {
		if view.WantsJSON(cmd) {
			layout = deckfile.JSON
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
