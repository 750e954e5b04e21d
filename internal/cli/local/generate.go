package local

import (
	"errors"

	"github.com/spf13/cobra"

	"warpath/internal/cli/cmdline"
	"warpath/internal/cli/view"
	"warpath/internal/deals"
	"warpath/internal/job"
	"warpath/internal/war"
)

func newGenerateCommand() *cobra.Command {
	var (
		recipe = war.StandardSet
		layout = deals.Lines
		output cmdline.Output
	)
	cmd := &cobra.Command{
		Use:   "generate",
		Short: "Write a test set of random deals",
		Long: `Write a test set of random deals of the cards 1 to n. The same flags give the
same deals on every machine and in every release, and no flags give the standard set.`,
		Example: `  warpath generate -o standard.txt
  warpath generate --cases 3 --cards 9 --split 2 --seed 7 --json`,
		Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			if cmd.Flags().Changed("split") && recipe.Split == 0 {
				return cmdline.UsageError{Err: errors.New("split is 0, and must be at least 1 so that each deck has a card")}
			}
			if err := recipe.Validate(); err != nil {
				return cmdline.UsageError{Err: err}
			}
			if view.WantsJSON(cmd) {
				layout = deals.JSON
			}
			var cases []job.NamedDeal
			for deal := range recipe.Deals() {
				cases = append(cases, job.NamedDeal{Deal: deal})
			}
			if err := cmd.Context().Err(); err != nil {
				return err
			}
			return output.Target(cmd).WriteDeals(cases, "", layout)
		},
	}
	flags := cmd.Flags()
	flags.IntVar(&recipe.Cases, "cases", recipe.Cases, "the number of deals")
	flags.IntVar(&recipe.Cards, "cards", recipe.Cards, "the cards in a deal, both decks together")
	flags.Uint64Var(&recipe.Seed, "seed", recipe.Seed, "the seed of the shuffles")
	flags.IntVar(&recipe.Split, "split", 0, "the cards in deck A (default: half, rounded down)")
	output.AddTo(cmd, "write to this `file`")
	view.AddJSONFlag(cmd)
	cmdline.AddChoice(cmd, "layout", &layout, deals.Layouts(), "the layout to write")
	cmd.MarkFlagsMutuallyExclusive("json", "layout")
	return cmd
}
