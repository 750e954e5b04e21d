package local

import (
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"warpath/internal/cli/cmdline"
	"warpath/internal/cli/view"
	"warpath/internal/war"
)

func newCheckCommand() *cobra.Command {
	var input cmdline.TestSet
	cmd := &cobra.Command{
		Use:   "check FILE...",
		Short: "Say how a test set is read",
		Long: `Say how a test set is read: its layout, its cases, the lines that are skipped, and
its first case. Several files, a folder or a zip make one test set. Nothing is stored.`,
		Example: `  warpath check deals.csv
  warpath check tests/ --json
  warpath check pack.txt --suits CDHS`,
		Args: cobra.MinimumNArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			set, err := input.Read(cmd, args)
			if err != nil {
				return err
			}
			first, heading := set.Cases[0], "Case 1"
			if first.Name != "" {
				heading += ", " + view.Name(&first.Name)
			}
			return view.Result(cmd, set.Summary(), fmt.Sprintf("%s%s:\n  A: %s\n  B: %s\n", view.TestSet(set, len(set.Skipped)),
				heading, showDeck(first.Deal.A, set.Options.Suits), showDeck(first.Deal.B, set.Options.Suits)))
		},
	}
	input.AddTo(cmd)
	view.AddJSONFlag(cmd)
	return cmd
}

// showDeck lists a deck's cards, or both ends of one that is longer than a pack.
func showDeck(deck []war.Card, suits war.Suits) string {
	const top, bottom = 12, 3
	if len(deck) > war.PackSize {
		return fmt.Sprintf("%s ... %s (%d cards)", showDeck(deck[:top], suits), showDeck(deck[len(deck)-bottom:], suits), len(deck))
	}
	names := make([]string, len(deck))
	for i, card := range deck {
		names[i] = suits.Name(card)
	}
	return strings.Join(names, " ")
}
