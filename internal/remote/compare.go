package remote

import (
	"cmp"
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

	Imported    [2]int       `json:"-"`
	Differences []Difference `json:"-"` // the largest first
}

// Difference is a deal whose two games are not of one length.
type Difference struct {
	Number        int // in the first job
	Name          *string
	First, Second int
}

func (d Difference) size() int { return max(d.First-d.Second, d.Second-d.First) }

// Compare matches two jobs' cases by their deals, and compares those that both have.
func Compare(ctx context.Context, client *api.Client, jobs [2]api.Job) (Comparison, error) {
	var cases [2][]api.CaseSummary
	for i, j := range jobs {
		var err error
		if cases[i], err = Take(client.Cases(ctx, j.ID, api.CaseFilter{}), 0); err != nil {
			return Comparison{}, err
		}
	}
	pairs := match(cases[0], cases[1])
	if len(pairs) == 0 {
		return Comparison{}, errors.New("the jobs have different deals, and none in common")
	}
	c := compare(pairs)
	c.Unmatched = [2]int{len(cases[0]) - len(pairs), len(cases[1]) - len(pairs)}
	return c, nil
}

// match pairs the cases that have the same deal. One that comes twice in both is paired in order.
func match(first, second []api.CaseSummary) (pairs [][2]api.CaseSummary) {
	byDigest := map[string][]api.CaseSummary{}
	for _, c := range second {
		byDigest[c.Digest] = append(byDigest[c.Digest], c)
	}
	for _, c := range first {
		if same := byDigest[c.Digest]; len(same) > 0 {
			pairs, byDigest[c.Digest] = append(pairs, [2]api.CaseSummary{c, same[0]}), same[1:]
		}
	}
	return pairs
}

func compare(pairs [][2]api.CaseSummary) Comparison {
	c := Comparison{Worst: [2]*int{new(0), new(0)}}
	var totals [2]float64
	for _, pair := range pairs {
		c.tally(0, pair[0])
		c.tally(1, pair[1])
		a, b := Value(pair[0].Length), Value(pair[1].Length)
		switch {
		case a == 0 || b == 0:
			c.Unsolved++
			continue
		case a < b:
			c.Shorter++
		case a > b:
			c.Longer++
		default:
			c.Equal++
		}
		totals[0] += float64(a)
		totals[1] += float64(b)
		if a != b {
			c.Differences = append(c.Differences, Difference{pair[0].Number, cmp.Or(pair[0].Name, pair[1].Name), a, b})
		}
	}
	if solved := float64(len(pairs) - c.Unsolved); solved > 0 {
		c.Mean = [2]*float64{new(totals[0] / solved), new(totals[1] / solved)}
	}
	slices.SortStableFunc(c.Differences, func(a, b Difference) int { return b.size() - a.size() })
	return c
}

// tally takes in what a case says of its own job.
func (c *Comparison) tally(side int, of api.CaseSummary) {
	if of.Length == nil {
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
