package remote

import (
	"context"
	"errors"
	"slices"

	"warpath/api"
	"warpath/internal/job"
)

// Comparison is two jobs' lengths on the deals that both have, seen from the first.
type Comparison struct {
	Shorter   int         `json:"shorter"`
	Equal     int         `json:"equal"`
	Longer    int         `json:"longer"`
	Unsolved  int         `json:"unsolved,omitempty"` // in either job; these are not in the means
	Worst     [2]*int     `json:"worst"`              // null until the job has solved them all
	Mean      [2]*float64 `json:"mean"`
	Unmatched [2]int      `json:"unmatched"` // the cases whose deal the other job lacks
	Reused    [2]int      `json:"reused"`    // the compared games that were taken from the records

	Imported    [2]int               `json:"-"`
	Differences [][2]api.CaseSummary `json:"-"` // the deals whose two games differ in length, the largest difference first
	totals      [2]float64
}

// Compare matches two jobs' cases by their deals, and compares those that both have.
// A deal that comes twice in both is paired in order.
func Compare(ctx context.Context, client *api.Client, jobs [2]api.Job) (Comparison, error) {
	byDigest := map[string][]api.CaseSummary{}
	for second, err := range client.Cases(ctx, jobs[1].ID, api.CaseFilter{}) {
		if err != nil {
			return Comparison{}, err
		}
		byDigest[second.Digest] = append(byDigest[second.Digest], second)
	}
	c := Comparison{Worst: [2]*int{new(0), new(0)}, Unmatched: [2]int{jobs[0].Cases, jobs[1].Cases}}
	for first, err := range client.Cases(ctx, jobs[0].ID, api.CaseFilter{}) {
		if err != nil {
			return Comparison{}, err
		}
		if same := byDigest[first.Digest]; len(same) > 0 {
			c.add([2]api.CaseSummary{first, same[0]})
			byDigest[first.Digest] = same[1:]
		}
	}
	if solved := float64(c.Shorter + c.Equal + c.Longer); solved > 0 {
		c.Mean = [2]*float64{new(c.totals[0] / solved), new(c.totals[1] / solved)}
	} else if c.Unsolved == 0 {
		return Comparison{}, errors.New("the jobs have different deals, and none in common")
	}
	size := func(pair [2]api.CaseSummary) int {
		return max(*pair[0].Length-*pair[1].Length, *pair[1].Length-*pair[0].Length)
	}
	slices.SortStableFunc(c.Differences, func(a, b [2]api.CaseSummary) int { return size(b) - size(a) })
	return c, nil
}

// add takes in the two jobs' cases of one deal.
func (c *Comparison) add(pair [2]api.CaseSummary) {
	for side, of := range pair {
		if c.Unmatched[side]--; of.Length == nil {
			c.Worst[side] = nil
		} else if c.Worst[side] != nil {
			*c.Worst[side] = max(*c.Worst[side], *of.Length)
		}
		switch Value(of.Strategy) {
		case job.FromReuse:
			c.Reused[side]++
		case job.FromImport:
			c.Imported[side]++
		}
	}
	a, b := Value(pair[0].Length), Value(pair[1].Length)
	switch {
	case a == 0 || b == 0:
		c.Unsolved++
		return
	case a < b:
		c.Shorter, c.Differences = c.Shorter+1, append(c.Differences, pair)
	case a > b:
		c.Longer, c.Differences = c.Longer+1, append(c.Differences, pair)
	default:
		c.Equal++
	}
	c.totals[0] += float64(a)
	c.totals[1] += float64(b)
}
