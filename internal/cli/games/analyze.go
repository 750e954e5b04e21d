package games

import (
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"warpath/internal/cli/cmdline"
	"warpath/internal/cli/view"
	"warpath/internal/games/analysis"
	"warpath/internal/war"
)

func newAnalyzeCommand() *cobra.Command {
	var (
		cards int
		input cmdline.TestSet
	)
	cmd := &cobra.Command{
		Use:   "analyze {FILE... | --cards N}",
		Short: "Work out games of up to 10 cards exactly",
		Long: `Work out every state of a game of up to 10 cards, and sum up the deals in
FILE or all the deals of N cards:

  shortest       rounds under the best moves
  random         expected rounds under coin tosses
  winner first   rounds when the winning card always goes under first
  duel           deals that the deck with the highest card can end by force,
                 when each deck orders the cards that it takes`,
		Example: `  warpath analyze --cards 8
  echo '4 1 6 | 2 5 3' | warpath analyze - --json`,
		Args: func(cmd *cobra.Command, args []string) error {
			if cmd.Flags().Changed("cards") == (len(args) > 0) {
				return errors.New("give either FILE or --cards N")
			}
			return nil
		},
		RunE: func(cmd *cobra.Command, args []string) error {
			report, err := runAnalysis(cmd, args, cards, input)
			switch {
			case errors.Is(err, analysis.ErrTooManyCards):
				return fmt.Errorf("%w; for the shortest game of a larger deal, use 'warpath solve --strategy exact'", err)
			case err != nil:
				return err
			}
			return view.Result(cmd, report, analysisText(report))
		},
	}
	cmd.Flags().IntVar(&cards, "cards", 0, "analyse all deals of `N` cards, with half of them (rounded down) in deck A")
	input.AddTo(cmd)
	view.AddJSONFlag(cmd)
	cmd.MarkFlagsMutuallyExclusive("cards", "layout")
	cmd.MarkFlagsMutuallyExclusive("cards", "suits")
	return cmd
}

func runAnalysis(cmd *cobra.Command, args []string, cards int, input cmdline.TestSet) (analysis.Report, error) {
	var deals []war.Deal
	if len(args) > 0 {
		set, err := input.Read(cmd, args)
		if err != nil {
			return analysis.Report{}, err
		}
		deals = set.Deals()
	} else if err := analysis.CheckCards(cards); err != nil {
		return analysis.Report{}, cmdline.UsageError{Err: err}
	}

	bar := view.NewLine(cmd.ErrOrStderr())
	defer bar.Clear()
	observe := func(p analysis.Progress) {
		bar.ShowBar(p.Done, fmt.Sprintf("%d cards, step %d of %d: %s", p.Cards, p.Stage+1, analysis.Stages, p.Stage))
	}
	if deals != nil {
		return analysis.OfDeals(cmd.Context(), deals, observe)
	}
	return analysis.OfCards(cmd.Context(), cards, observe)
}

func analysisText(r analysis.Report) string {
	canEnd := "no"
	if r.AllCanEnd {
		canEnd = "yes"
	}
	fixed := fmt.Sprintf("%d endless", r.WinnerFirst.Endless)
	if r.WinnerFirst.Mean != nil {
		fixed = fmt.Sprintf("mean %.2f rounds, max %d, %s", *r.WinnerFirst.Mean, *r.WinnerFirst.Max, fixed)
	}
	return fmt.Sprintf(`deals         %d
all can end   %s
shortest      mean %.2f rounds, max %d
random        mean %.2f rounds
winner first  %s
duel          %d won by force
`, r.Deals, canEnd, r.Shortest.Mean, r.Shortest.Max, r.Random.Mean, fixed, r.Duel.Forced)
}
