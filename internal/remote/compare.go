package remote

import (
	"bufio"
	"cmp"
	"context"
	"crypto/sha256"
	"fmt"
	"slices"

	"warpath/api"
)

// Compare compares two jobs on the same deals.
func Compare(ctx context.Context, client *api.Client, first, second string) (Comparison, error) {
	var a, b jobResults
	if err := cmp.Or(a.load(ctx, client, first), b.load(ctx, client, second)); err != nil {
		return Comparison{}, err
	}
	if err := requireSameDeals(a.deals, b.deals); err != nil {
		return Comparison{}, err
	}
	result := compareCases(a.cases, b.cases)
	result.Jobs = [2]api.Job{a.job, b.job}
	return result, nil
}

// jobResults is what compare needs of a job.
type jobResults struct {
	job   api.Job
	deals [][sha256.Size]byte // a digest for each case
	cases []api.CaseSummary
}

func (r *jobResults) load(ctx context.Context, client *api.Client, text string) (err error) {
	if r.job, err = Find(ctx, client, text, Read); err != nil {
		return err
	}
	id := r.job.ID
	if r.deals, err = digestDeals(ctx, client, id); err != nil {
		return err
	}
	r.cases, err = Take(client.Cases(ctx, id, api.CaseFilter{}), 0)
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
		return fmt.Errorf("the jobs have different deals: the first has %d cases, and the second %d", len(first), len(second))
	}
	for i := range first {
		if first[i] != second[i] {
			return fmt.Errorf("the jobs have different deals, first in case %d", i+1)
		}
	}
	return nil
}

// Comparison is two jobs' lengths, seen from the first. It covers the cases that both have solved.
type Comparison struct {
	Shorter  int         `json:"shorter"`
	Equal    int         `json:"equal"`
	Longer   int         `json:"longer"`
	Unsolved int         `json:"unsolved,omitempty"` // in either job
	Worst    [2]*int     `json:"worst"`              // null until the job has solved every case
	Mean     [2]*float64 `json:"mean"`

	Jobs        [2]api.Job   `json:"-"`
	Differences []Difference `json:"-"` // the largest first
}

// Difference is a case whose games are not of one length.
type Difference struct {
	Number        int
	Name          *string
	First, Second int
}

func (d Difference) size() int { return max(d.First-d.Second, d.Second-d.First) }

func compareCases(first, second []api.CaseSummary) Comparison {
	c := Comparison{Worst: [2]*int{worstOf(first), worstOf(second)}}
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
		c.Differences = append(c.Differences, Difference{a.Number, cmp.Or(a.Name, b.Name), *a.Length, *b.Length})
	}
	if solved := float64(len(first) - c.Unsolved); solved > 0 {
		c.Mean = [2]*float64{new(totals[0] / solved), new(totals[1] / solved)}
	}
	slices.SortStableFunc(c.Differences, func(a, b Difference) int { return b.size() - a.size() })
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
