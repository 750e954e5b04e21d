package local

import (
	"github.com/spf13/cobra"

	"warpath/internal/cli/cmdline"
	"warpath/internal/deals"
	"warpath/internal/job"
	"warpath/internal/war"
)

func newGenerateCommand() *cobra.Command {
	recipe, layout := war.StandardSet, deals.Lines
	cmd := &cobra.Command{
		Use:   "generate",
		Short: "Write a test set of random deals",
		Long: `Write a test set of random deals of the cards 1 to n. The same flags give the
same deals on every machine and in every release, and no flags give the standard set.`,
		Example: `  warpath generate -o standard.txt
  warpath generate --cases 3 --cards 9 --split 2 --seed 7 --json`,
		Args: cobra.NoArgs,
	}
	flags := cmd.Flags()
	flags.IntVar(&recipe.Cases, "cases", recipe.Cases, "the number of deals")
	flags.IntVar(&recipe.Cards, "cards", recipe.Cards, "the cards in a deal, both decks together")
	flags.Uint64Var(&recipe.Seed, "seed", recipe.Seed, "the seed of the shuffles")
	flags.IntVar(&recipe.Split, "split", 0, "the cards in deck A (default: half, rounded down)")
	output := cmdline.AddOutput(cmd, "write to this `file`")
	cmdline.AddFormat(cmd, "layout", &layout, deals.Layouts(), "the layout to write")
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		if cmd.Flags().Changed("split") && recipe.Split == 0 {
			return cmdline.Usagef("split is 0, and must be at least 1 so that each deck has a card")
		}
		if err := recipe.Validate(); err != nil {
			return cmdline.UsageError{Err: err}
		}
		var cases []job.NamedDeal
		for deal := range recipe.Deals() {
			cases = append(cases, job.NamedDeal{Deal: deal})
		}
		if err := cmd.Context().Err(); err != nil {
			return err
		}
		return output.WriteDeals(cases, "", layout)
	}
	return cmd
}
