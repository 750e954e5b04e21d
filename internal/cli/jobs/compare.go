package jobs

import (
	"bufio"
	"cmp"
	"context"
	"crypto/sha256"
	"fmt"
	"slices"
	"strconv"

	"github.com/spf13/cobra"

	"warpath/api"
	"warpath/internal/cli/view"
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
		var jobs [2]jobResults
		for i := range jobs {
			if err := jobs[i].load(cmd.Context(), client, args[i]); err != nil {
				return err
			}
		}
		if err := requireSameDeals(jobs[0].deals, jobs[1].deals); err != nil {
			return err
		}
		result := compareCases(jobs[0].cases, jobs[1].cases)
		return view.Result(cmd, result, result.text(jobs[0].job, jobs[1].job))
	})
	cmd.ValidArgsFunction = r.completeID(2)
	return cmd
}

// jobResults is what compare needs of a job.
type jobResults struct {
	job   api.Job
	deals [][sha256.Size]byte // a digest for each case
	cases []api.CaseSummary
}

func (r *jobResults) load(ctx context.Context, client *api.Client, text string) error {
	id, err := resolveID(ctx, client, text)
	if err != nil {
		return err
	}
	if r.job, err = client.Job(ctx, id); err != nil {
		return err
	}
	if r.deals, err = digestDeals(ctx, client, id); err != nil {
		return err
	}
	r.cases, err = take(client.Cases(ctx, id, api.CaseFilter{}), 0)
	return err
}

func digestDeals(ctx context.Context, client *api.Client, id string) (digests [][sha256.Size]byte, _ error) {
	file, err := client.Deals(ctx, id, api.LayoutLines)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	lines := bufio.NewScanner(file)
	lines.Buffer(nil, 1<<20) // more than the largest deck takes
	for lines.Scan() {
		if deckA := lines.Text(); lines.Scan() {
			digests = append(digests, sha256.Sum256([]byte(deckA+"\n"+lines.Text())))
		}
	}
	return digests, lines.Err()
}

func requireSameDeals(first, second [][sha256.Size]byte) error {
	if len(first) != len(second) {
		return fmt.Errorf("the jobs have different deals: the first has %s, and the second %d", view.Count(len(first), "case"), len(second))
	}
	for i := range first {
		if first[i] != second[i] {
			return fmt.Errorf("the jobs have different deals, first in case %d", i+1)
		}
	}
	return nil
}

// comparison is two jobs' lengths, seen from the first. It covers the cases that both have solved.
type comparison struct {
	Shorter  int         `json:"shorter"`
	Equal    int         `json:"equal"`
	Longer   int         `json:"longer"`
	Unsolved int         `json:"unsolved,omitempty"` // in either job
	Worst    [2]*int     `json:"worst"`              // null until the job has solved every case
	Mean     [2]*float64 `json:"mean"`

	differences []difference // the largest first
}

type difference struct {
	number        int
	name          *string
	first, second int
}

func (d difference) size() int { return max(d.first-d.second, d.second-d.first) }

func compareCases(first, second []api.CaseSummary) comparison {
	c := comparison{Worst: [2]*int{worstOf(first), worstOf(second)}}
	var totals [2]float64
	for i, a := range first {
		b := second[i]
		if a.Length == nil || b.Length == nil {
			c.Unsolved++
			continue
		}
		totals[0] += float64(*a.Length)
		totals[1] += float64(*b.Length)
		switch {
		case *a.Length == *b.Length:
			c.Equal++
			continue
		case *a.Length < *b.Length:
			c.Shorter++
		default:
			c.Longer++
		}
		c.differences = append(c.differences, difference{a.Number, cmp.Or(a.Name, b.Name), *a.Length, *b.Length})
	}
	if solved := float64(len(first) - c.Unsolved); solved > 0 {
		c.Mean = [2]*float64{new(totals[0] / solved), new(totals[1] / solved)}
	}
	slices.SortStableFunc(c.differences, func(a, b difference) int { return b.size() - a.size() })
	return c
}

func worstOf(cases []api.CaseSummary) *int {
	worst := 0
	for _, c := range cases {
		if c.Length == nil {
			return nil
		}
		worst = max(worst, *c.Length)
	}
	return &worst
}

func (c comparison) text(first, second api.Job) string {
	text := view.Columns([][]string{
		{"", "JOB", "WORST", "MEAN", "NAME"},
		{"first", shortID(first.ID), view.Value("%d", c.Worst[0]), view.Value("%.1f", c.Mean[0]), view.Name(first.Name)},
		{"second", shortID(second.ID), view.Value("%d", c.Worst[1]), view.Value("%.1f", c.Mean[1]), view.Name(second.Name)},
	})
	text += fmt.Sprintf("\nThe first is shorter in %s, equal in %d and longer in %d.\n", view.Count(c.Shorter, "case"), c.Equal, c.Longer)
	if c.Unsolved > 0 {
		text += fmt.Sprintf("That and the means leave out %s that one of them has not solved.\n", view.Count(c.Unsolved, "case"))
	}
	if len(c.differences) == 0 {
		return text
	}
	rows := [][]string{{"CASE", "FIRST", "SECOND", "DIFFERENCE", "NAME"}}
	for _, d := range c.differences[:min(shownDifferences, len(c.differences))] {
		rows = append(rows, []string{
			strconv.Itoa(d.number), strconv.Itoa(d.first), strconv.Itoa(d.second), fmt.Sprintf("%+d", d.first-d.second), view.Name(d.name),
		})
	}
	return text + "\n" + view.Columns(rows)
}
