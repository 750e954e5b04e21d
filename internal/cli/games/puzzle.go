package games

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"warpath/internal/cli/cmdline"
	"warpath/internal/cli/view"
	"warpath/internal/games/puzzle"
)

func newPuzzleCommand() *cobra.Command {
	const names = "sticks, divisors, segments, product or two-cards"
	cmd := &cobra.Command{
		Use:   "puzzle NAME",
		Short: "Solve one of five classic small games",
		Example: `  warpath puzzle sticks --n 21
  warpath puzzle product --json`,
		// This runs only if no puzzle was named, and an unknown name's flags must not hide that.
		FParseErrWhitelist: cobra.FParseErrWhitelist{UnknownFlags: true},
		RunE: func(_ *cobra.Command, args []string) error {
			if len(args) == 0 {
				return cmdline.Usagef("name a puzzle: %s", names)
			}
			return cmdline.Usagef("the puzzle is %q, and must be %s", args[0], names)
		},
	}
	cmd.PersistentFlags().Bool("json", false, "print the answer as JSON")
	cmd.AddCommand(newSticksPuzzle(), newDivisorsPuzzle(), newSegmentsPuzzle(), newProductPuzzle(), newTwoCardsPuzzle())
	return cmd
}

// asPuzzle completes a puzzle's command, given how to put its answer in words and how to solve it. Its size, --n, has no default.
func asPuzzle[T any](cmd *cobra.Command, tell func(T) string, solve func() (T, error)) *cobra.Command {
	if cmd.Flag("n") != nil {
		cobra.CheckErr(cmd.MarkFlagRequired("n"))
	}
	cmd.Args = cobra.NoArgs
	cmd.RunE = func(*cobra.Command, []string) error {
		answer, err := solve()
		if err != nil { // only its flags can be wrong
			return cmp.Or(cmd.Context().Err(), error(cmdline.UsageError{Err: err}))
		}
		return view.Result(cmd, answer, tell(answer))
	}
	return cmd
}

func newSticksPuzzle() *cobra.Command {
	cmd := &cobra.Command{
		Use:     "sticks --n N",
		Short:   "Take sticks in turn; who cannot move loses",
		Example: "  warpath puzzle sticks --n 21 --take 1,3,4",
	}
	n := cmd.Flags().Int("n", 0, "the sticks in the pile")
	takes := cmd.Flags().IntSlice("take", []int{1, 2, 3}, "the numbers of sticks that a move may take")
	return asPuzzle(cmd, tellVerdict, func() (puzzle.Verdict[puzzle.Take], error) { return puzzle.Sticks(cmd.Context(), *n, *takes) })
}

func newDivisorsPuzzle() *cobra.Command {
	cmd := &cobra.Command{
		Use:     "divisors --n N",
		Short:   "Take a divisor of the pile, but not all of it; who cannot move loses",
		Example: "  warpath puzzle divisors --n 60",
	}
	n := cmd.Flags().Int("n", 0, "the size of the pile")
	return asPuzzle(cmd, tellVerdict, func() (puzzle.Verdict[puzzle.Take], error) { return puzzle.Divisors(cmd.Context(), *n) })
}

func newSegmentsPuzzle() *cobra.Command {
	cmd := &cobra.Command{
		Use:     "segments --n N[,N...]",
		Short:   "Join points on a circle by segments that do not touch; who cannot move loses",
		Example: "  warpath puzzle segments --n 6,8",
	}
	groups := cmd.Flags().IntSlice("n", nil, "the points in each separate group")
	return asPuzzle(cmd, tellVerdict, func() (puzzle.Verdict[puzzle.Segment], error) { return puzzle.Segments(cmd.Context(), *groups) })
}

func newProductPuzzle() *cobra.Command {
	cmd := &cobra.Command{
		Use:     "product",
		Short:   "Place four random digits, one at a time, for the least product AB × CD",
		Example: "  warpath puzzle product --digits 1-6,9",
	}
	digits := cmd.Flags().String("digits", "0-9", "the digits to draw from, without replacement, as a list of digits and ranges")
	return asPuzzle(cmd, tellExpectation, func() (puzzle.Expectation, error) {
		bag, err := puzzle.ParseBag(*digits)
		if err != nil {
			return puzzle.Expectation{}, err
		}
		return puzzle.Product(bag)
	})
}

func newTwoCardsPuzzle() *cobra.Command {
	cmd := &cobra.Command{
		Use:     "two-cards",
		Short:   `Deduce two factors from their holders saying "I don't know" in turn`,
		Example: "  warpath puzzle two-cards --products 12,15,18 --passes 2",
	}
	products := cmd.Flags().IntSlice("products", []int{12, 15, 18}, "what the two cards may multiply to")
	passes := cmd.Flags().Int("passes", 2, `the times that "I don't know" is said, by both players together`)
	tell := func(d puzzle.Deduction) string { return tellDeduction(d, *passes) }
	return asPuzzle(cmd, tell, func() (puzzle.Deduction, error) { return puzzle.TwoCards(*products, *passes) })
}

func tellVerdict[Move puzzle.Take | puzzle.Segment](v puzzle.Verdict[Move]) string {
	if !v.Win {
		return "The player to move loses (Grundy value 0).\n"
	}
	return fmt.Sprintf("The player to move wins (Grundy value %d).\nBest move: %v.\n", v.Grundy, *v.Move)
}

func tellExpectation(e puzzle.Expectation) string {
	digits := map[puzzle.Place]string{}
	for _, opening := range e.First {
		digits[opening.Place] += fmt.Sprintf(" %d", opening.Digit)
	}
	text := fmt.Sprintf("The expected product is %.2f at best, and %.2f at random.\n", e.Optimal, e.Random)
	for _, place := range []puzzle.Place{puzzle.Tens, puzzle.Units} {
		if digits[place] != "" {
			text += fmt.Sprintf("First digits that go in a %s place:%s\n", place, digits[place])
		}
	}
	return text
}

func tellDeduction(d puzzle.Deduction, passes int) string {
	if len(d.Pairs) == 0 {
		return "No pair is left: whatever the cards, a player would have known sooner.\n"
	}
	players, next := [2]string{"first", "second"}, passes%2
	var text strings.Builder
	text.WriteString("Pairs left, as (first, second):")
	for _, pair := range d.Pairs {
		fmt.Fprintf(&text, " (%d, %d)", pair[0], pair[1])
	}
	text.WriteString("\n")
	for _, pair := range d.Known {
		fmt.Fprintf(&text, "Holding %d, the %s player now knows that the %s holds %d.\n",
			pair[next], players[next], players[1-next], pair[1-next])
	}
	if len(d.Known) == 0 {
		fmt.Fprintf(&text, "The %s player, who speaks next, cannot know.\n", players[next])
	}
	return text.String()
}
