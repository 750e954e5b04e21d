package jobs

import (
	"cmp"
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
		Short: "Compare two jobs on the deals that both have",
		Long: `Count the cases in which the first job's game is shorter than the second's, as long,
or longer, and list the largest differences. Cases are matched by their deals, in any order.`,
		Example: `  warpath compare sweep-1h nested-1h`,
		Args:    cobra.ExactArgs(2),
	}
	return asClient(cmd, func(client *api.Client, args []string) (err error) {
		var jobs [2]api.Job
		for i := range jobs {
			if jobs[i], err = remote.Find(cmd.Context(), client, args[i], remote.Read); err != nil {
				return err
			}
		}
		result, err := remote.Compare(cmd.Context(), client, jobs)
		if err != nil {
			return err
		}
		return view.Result(cmd, result, comparisonText(result, jobs[0], jobs[1]))
	})
}

func comparisonText(c remote.Comparison, first, second api.Job) string {
	text := view.Columns([][]string{
		{"", "JOB", "WORST", "MEAN", "NAME"},
		{"first", remote.ShortID(first.ID), view.Value("%d", c.Worst[0]), view.Value("%.1f", c.Mean[0]), view.Name(first.Name)},
		{"second", remote.ShortID(second.ID), view.Value("%d", c.Worst[1]), view.Value("%.1f", c.Mean[1]), view.Name(second.Name)},
	})
	text += fmt.Sprintf("\nThe first is shorter in %s, equal in %d and longer in %d.\n", view.Count(c.Shorter, "case"), c.Equal, c.Longer)
	if c.Unsolved > 0 {
		text += fmt.Sprintf("That and the means leave out %s that one of them has not solved.\n", view.Count(c.Unsolved, "case"))
	}
	for i, which := range [2]string{"first", "second"} {
		if c.Unmatched[i] > 0 {
			text += fmt.Sprintf("The %s also has %s that the other lacks.\n", which, view.Count(c.Unmatched[i], "deal"))
		}
		if c.Reused[i]+c.Imported[i] > 0 {
			text += fmt.Sprintf("Not all of the %s's games are its own: %d came from the records, and %d from imports.\n", which, c.Reused[i], c.Imported[i])
		}
	}
	if len(c.Differences) == 0 {
		return text
	}
	rows := [][]string{{"CASE", "FIRST", "SECOND", "DIFFERENCE", "NAME"}}
	for _, d := range c.Differences[:min(shownDifferences, len(c.Differences))] {
		first, second, name := *d[0].Length, *d[1].Length, view.Name(cmp.Or(d[0].Name, d[1].Name))
		rows = append(rows, []string{strconv.Itoa(d[0].Number), strconv.Itoa(first), strconv.Itoa(second), fmt.Sprintf("%+d", first-second), name})
	}
	return text + "\n" + view.Columns(rows)
}
