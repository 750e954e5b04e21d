package exact

import (
	"context"

	"warpath/internal/job"
	"warpath/internal/search"
	"warpath/internal/search/bound"
)

// Name is the strategy's name.
const Name = job.StrategyExact

// Attempts start small, so that a short visit to a case is shared with other
// methods. They grow, since each leaves small pieces that are dear to take up.
const (
	leastWork = 40_000 // about 600 positions of a pack of 52
	growEvery = 4      // attempts in vain
	mostSteps = 16
)

// setupWork is what an attempt costs for each card, before its first position.
const setupWork = 4

// Work is the size of an attempt on a task, in the unit of a result's States.
func Work(t search.Task) int { return leastWork * min(1+t.Stale/growEvery, mostSteps) }

// Exact is a search.Strategy.
type Exact struct {
	proofs *Proofs
	tree   tree
}

// New returns a strategy that shares its proofs with no other.
func New() *Exact { return Sharing(new(Proofs)) }

// Sharing returns a strategy that keeps its unfinished proofs in proofs.
func Sharing(proofs *Proofs) *Exact {
	return &Exact{proofs: proofs, tree: tree{witness: witness{patience: patience}}}
}

// Improve raises the task's bound as far as one attempt's work allows, going on
// from where the last attempt on the deal stopped. The only moves that it ever
// returns are a shortest solution, and the result's bound is then their length.
func (e *Exact) Improve(ctx context.Context, t search.Task) search.Result {
	return e.improve(ctx, t, Work(t))
}

func (e *Exact) improve(ctx context.Context, t search.Task, work int) search.Result {
	e.tree.begin(work, func() bool { return t.Interrupted(ctx) })
	result := search.Result{Strategy: Name, Bound: bound.Of(t.Deal)}
	if t.Bound > result.Bound {
		result.Bound = t.Bound + (t.Bound-result.Bound)&1 // lengths go in steps of two
	}
	if e.prove(t, &result) {
		e.proofs.close(t.Deal)
	}
	result.States = int64(work - e.tree.work + setupWork*t.Deal.Size())
	return result
}

// prove searches pieces of the deal's proof, and reports whether there is no more to search.
func (e *Exact) prove(t search.Task, result *search.Result) (finished bool) {
	proof := e.proofs.open(t.Deal, result.Bound)
	for {
		piece := proof.take()
		if result.Bound = piece.limit; piece.limit > MaxRounds || t.Best.Len() > 0 && piece.limit >= t.Best.Len() {
			return true
		}
		v, left := e.tree.search(t.Deal, piece.limit, piece.path)
		if v == solved {
			result.Moves = e.tree.solution()
			return true
		}
		if result.Bound = proof.replace(piece, left); v == unknown {
			return false
		}
	}
}
