package exact

import (
	"context"

	"warpath/internal/job"
	"warpath/internal/search"
	"warpath/internal/search/bound"
	"warpath/internal/war"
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

const (
	// minorEvery is how seldom an attempt goes to the lesser of the two searches.
	minorEvery = 4

	// A proof is far off if it has had so many attempts, and so many lengths under the best are still open.
	farAttempts, farLengths = 24, 3
)

// weightedTurn reports whether a proof's nth attempt is a weighted search, when some lengths
// under the best are open. That search finds the shortest game for a small part of a proof's
// work, so it has most turns while the proof is far off.
func weightedTurn(n int64, open int) bool {
	far := n > farAttempts && open >= farLengths
	return open > 1 && (n%minorEvery == 0) != far
}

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

// Improve goes on from where the last attempt on the deal stopped. Some attempts raise
// the bound as far as their work allows, and any game that they find is a shortest one.
// The others look for any game that is shorter than the task's best.
func (e *Exact) Improve(ctx context.Context, t search.Task) search.Result {
	return e.improve(ctx, t, Work(t))
}

func (e *Exact) improve(ctx context.Context, t search.Task, work int) search.Result {
	e.tree.begin(work, func() bool { return t.Interrupted(ctx) })
	least, longest := bound.Of(t.Deal), MaxRounds // longest is the longest game that would be of use
	if t.Bound > least {
		least = t.Bound + (t.Bound-least)&1 // lengths go in steps of two
	}
	if t.Best.Len() > 0 {
		longest = min(longest, t.Best.Len()-1)
	}
	longest -= (longest - least) & 1

	proof := e.proofs.open(t.Deal, least)
	frontier := &proof.exhaustive
	if weightedTurn(proof.attempts.Add(1), (longest-frontier.limit())/2+1) && t.Best.Len() > 0 {
		frontier = &proof.weighted
		frontier.lower(longest)
	}
	moves := e.advance(t.Deal, frontier, longest)

	least = proof.exhaustive.limit()
	if least > longest || least == moves.Len() {
		e.proofs.close(t.Deal)
	}
	return search.Result{Moves: moves, Bound: least, States: int64(work - e.tree.work + setupWork*t.Deal.Size()), Strategy: Name}
}

// advance searches a frontier's pieces until it finds a game, the limit passes longest, or the attempt is over.
func (e *Exact) advance(deal war.Deal, f *frontier, longest int) war.Moves {
	for piece := f.take(); piece.limit <= longest; piece = f.take() {
		v, left := e.tree.search(deal, piece.goal, piece.path)
		if v == solved {
			return e.tree.solution()
		}
		if f.replace(piece, left); v == unknown {
			break
		}
	}
	return war.Moves{}
}
