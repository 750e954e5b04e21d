package jobs

import (
	"fmt"
	"strconv"

	"github.com/spf13/cobra"

	"warpath/api"
	"warpath/internal/cli/view"
	"warpath/internal/remote"
)

// shownDifferences is how many cases compare lists as a table.
const shownDifferences = 10

func newCompareCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "compare JOB JOB",
		Short: "Compare two jobs on the same deals, case by case",
		Long: `Count the cases in which the first job's game is shorter than the second's, as long,
or longer, and list the largest differences. Both need the same deals in the same order.`,
		Example: `  warpath compare sweep-1h nested-1h`,
		Args:    cobra.ExactArgs(2),
	}
	r := asClient(cmd, func(client *api.Client, args []string) error {
		result, err := remote.Compare(cmd.Context(), client, args[0], args[1])
		if err != nil {
			return err
		}
		return view.Result(cmd, result, comparisonText(result))
	})
	cmd.ValidArgsFunction = r.completeID(2)
	return cmd
}

func comparisonText(c remote.Comparison) string {
	first, second := c.Jobs[0], c.Jobs[1]
	text := view.Columns([][]string{
		{"", "JOB", "WORST", "MEAN", "NAME"},
		{"first", remote.ShortID(first.ID), view.Value("%d", c.Worst[0]), view.Value("%.1f", c.Mean[0]), view.Name(first.Name)},
		{"second", remote.ShortID(second.ID), view.Value("%d", c.Worst[1]), view.Value("%.1f", c.Mean[1]), view.Name(second.Name)},
	})
	text += fmt.Sprintf("\nThe first is shorter in %s, equal in %d and longer in %d.\n", view.Count(c.Shorter, "case"), c.Equal, c.Longer)
	if c.Unsolved > 0 {
		text += fmt.Sprintf("That and the means leave out %s that one of them has not solved.\n", view.Count(c.Unsolved, "case"))
	}
	if len(c.Differences) == 0 {
		return text
	}
	rows := [][]string{{"CASE", "FIRST", "SECOND", "DIFFERENCE", "NAME"}}
	for _, d := range c.Differences[:min(shownDifferences, len(c.Differences))] {
		rows = append(rows, []string{
			strconv.Itoa(d.Number), strconv.Itoa(d.First), strconv.Itoa(d.Second), fmt.Sprintf("%+d", d.First-d.Second), view.Name(d.Name),
		})
	}
	return text + "\n" + view.Columns(rows)
}
