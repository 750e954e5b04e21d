package optimize

import (
	"context"
	"math/rand/v2"
	"slices"

	"warpath/internal/job"
)

const (
	// A case is stuck after stuckAfter attempts in vain.
	stuckAfter = 16

	// While the worst case is stuck, it gets worstShare times the effort of the visits.
	worstShare = 3
)

// picker chooses the cases of one run of a loop.
type picker struct {
	cases     Cases
	objective job.Objective
	rng       *rand.Rand

	solved   bool  // every case is known to have a solution
	visiting int   // the claimed case whose visit goes on in the next batch, or 0
	claims   int   // how many more cases to claim for the next batch
	owed     int64 // the effort that the stuck worst owes to visits, times worstShare
}

func newPicker(cases Cases, objective job.Objective, rng *rand.Rand) *picker {
	// A run may be as short as one attempt, so which kind goes first is left to chance.
	return &picker{cases: cases, objective: objective, rng: rng, claims: 1, owed: rng.Int64N(worstShare+1) - worstShare + 1}
}

// onlyVisits reports whether the worst case has ceased to matter.
func (p *picker) onlyVisits() bool {
	return p.solved && (p.objective == job.Total || p.objective == job.Proofs)
}

// open reads a batch. It is empty only if every case is proven.
func (p *picker) open(ctx context.Context) (*batch, error) {
	b := &batch{objective: p.objective}
	if !p.onlyVisits() {
		worst, err := p.cases.Worst(ctx, batchCases)
		if err != nil {
			return nil, err
		}
		b.addWorst(worst)
		p.solved = !b.unsolved()
	}
	stuck := p.solved && slices.ContainsFunc(b.worst, func(e *entry) bool {
		return e.Stale >= stuckAfter && float64(e.Badness())*(1+nearWorst) >= float64(b.worst[0].Badness())
	})
	if !p.onlyVisits() && !stuck && p.visiting == 0 {
		return b, nil
	}
	claimed, err := p.cases.Claim(ctx, p.visiting, p.claims)
	b.claimed = b.enter(claimed)
	return b, err
}

// pick chooses the case for the next attempt, or nil if it is time for a new
// batch. Call spend with the attempt's effort.
func (p *picker) pick(b *batch) (e *entry, spend func(effort int64)) {
	if p.onlyVisits() {
		return b.pickVisit(), func(int64) {}
	}
	worst := b.pickWorst(p.rng)
	if worst == nil || worst.Stale < stuckAfter {
		return worst, func(int64) {}
	}
	if p.owed <= 0 {
		return worst, func(effort int64) { p.owed += effort }
	}
	return b.pickVisit(), func(effort int64) { p.owed -= worstShare * effort }
}

// close returns a batch's outcomes. Unless it is the last, a visit that is under way goes on.
func (p *picker) close(b *batch, last bool) []Outcome {
	next := b.pickVisit()
	if p.visiting = 0; next != nil && !last {
		p.visiting = next.Number
	}
	// Claim about as many as a batch gets through: more would keep them from other workers.
	switch over := slices.Index(b.claimed, next); {
	case len(b.claimed) == 0:
	case next == nil:
		p.claims = min(2*len(b.claimed), batchCases)
	default:
		p.claims = over
	}
	b.release(p.visiting)
	return b.drain()
}
