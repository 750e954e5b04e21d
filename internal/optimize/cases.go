package optimize

import (
	"cmp"
	"context"
	"time"

	"warpath/internal/job"
	"warpath/internal/war"
)

// Cases is the storage of one job's cases, which other loops may share. Package
// casestest checks that an implementation keeps this contract.
type Cases interface {
	// Worst lists up to n cases that are not proven optimal: unsolved ones first,
	// then the longest, then those tried longest ago. While more than n are
	// unsolved, callers at about the same time should get different ones.
	Worst(ctx context.Context, n int) ([]Case, error)

	// Claim lists the case keep, unless that is 0 or proven, and then up to n that
	// are not proven and that no caller has claimed, in the order of their places.
	// They are claimed until an outcome releases them. If that makes none at all,
	// it lists one that another has claimed.
	Claim(ctx context.Context, keep, n int) ([]Case, error)

	// Record merges outcomes by Tally.With, and says whether the job has ended by
	// job.Options.Due. There is at most one outcome for a case, and there may be none at all.
	// It keeps them even if ctx has ended, since a loop that is told to stop has its last finds then.
	Record(ctx context.Context, outcomes []Outcome) (done bool, err error)
}

// Case is a deal and what is known about it.
type Case struct {
	Number int // from 1
	Deal   war.Deal
	Best   war.Moves // empty while the case is unsolved
	Tally
}

// Tally is what the outcomes on a case add up to.
type Tally struct {
	job.Standing
	Attempts int
	Stale    int     // attempts since the standing last improved
	Effort   int64   // of all attempts; see effortOf
	Place    float64 // in the queue for visits, the lowest first; a new case has 0
}

// With returns the tally with an outcome merged in. If the Length has changed, the
// outcome's moves are the case's new best.
func (t Tally) With(o Outcome) Tally {
	was := t.Standing
	t.Standing = was.With(job.Standing{Length: o.Moves.Len(), LowerBound: o.Bound})
	t.Attempts += o.Attempts
	t.Stale += o.Attempts
	if t.Standing != was {
		t.Stale = 0
	}
	t.Effort += o.Effort
	t.Place = cmp.Or(o.Place, t.Place)
	return t
}

// merge takes in an outcome, and reports whether its moves are the new best.
func (c *Case) merge(o Outcome) (shortened bool) {
	c.Tally = c.With(o)
	if shortened = c.Length != c.Best.Len(); shortened {
		c.Best = o.Moves
	}
	return shortened
}

// Outcome sums up the attempts of one batch on a case.
type Outcome struct {
	Number   int
	Moves    war.Moves // the shortest solution found, already replayed; or empty
	Strategy string    // the strategy that found Moves
	Bound    int       // the highest lower bound known
	Attempts int
	States   int64         // the positions examined
	Elapsed  time.Duration // the time spent searching
	Effort   int64
	Place    float64 // the case's new one, or 0 to keep it
	Release  bool    // the caller gives up its claim
}
