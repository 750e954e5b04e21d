package exact

import (
	"context"
	"slices"

	"warpath/internal/job"
	"warpath/internal/search"
	"warpath/internal/search/bound"
	"warpath/internal/war"
)

// Name is the strategy's name.
const Name = job.StrategyExact

// Attempts start small, so that a short visit to a case is shared with other
// methods. They grow, since each must find its way back to where the last stopped.
const (
	leastWork = 40_000 // about 600 positions of a pack of 52
	growEvery = 8      // attempts in vain
	mostSteps = 16
)

// setupWork is what an attempt costs for each card, before its first state.
const setupWork = 4

// Work is the size of an attempt on a task, in the unit of a result's States.
func Work(t search.Task) int { return leastWork * min(1+t.Stale/growEvery, mostSteps) }

// bookmarkCards is the most cards in the deals of all paused proofs together:
// over a thousand packs of 52, and more than any one deal has.
const bookmarkCards = 1 << 16

// bookmark is where the search of a deal was paused.
type bookmark struct {
	deal  war.Deal
	limit int
	path  []uint8
}

// Exact is a search.Strategy.
type Exact struct {
	tree      tree
	bookmarks []bookmark // the oldest first
	marked    int        // the cards in their deals
}

// New returns the strategy.
func New() *Exact { return &Exact{tree: tree{witness: witness{patience: patience}}} }

// Improve raises the task's bound as far as one attempt's work allows, going on
// from where the last attempt on the deal stopped. The only moves that it ever
// returns are a shortest solution, and the result's bound is then their length.
func (e *Exact) Improve(ctx context.Context, t search.Task) search.Result {
	return e.improve(ctx, t, Work(t))
}

func (e *Exact) improve(ctx context.Context, t search.Task, work int) search.Result {
	tree := &e.tree
	tree.path, tree.work, tree.states = tree.path[:0], work, 0
	tree.interrupted = func() bool { return t.Interrupted(ctx) }

	limit := bound.Of(t.Deal)
	if t.Bound > limit {
		limit = t.Bound + (t.Bound-limit)&1 // lengths go in steps of two
	}
	if mark, ok := e.take(t.Deal); ok && mark.limit >= limit {
		limit, tree.path = mark.limit, append(tree.path, mark.path...)
	}

	// No game is shorter than limit. Is there one of just that length?
	result := search.Result{Strategy: Name}
	for limit <= MaxRounds && (t.Best.Len() == 0 || limit < t.Best.Len()) {
		v := tree.search(t.Deal, limit)
		if v == refuted {
			limit += 2
			continue
		}
		if v == solved {
			result.Moves = tree.solution()
		} else {
			e.keep(t.Deal, limit, tree.path)
		}
		break
	}
	result.Bound, result.States = limit, int64(work-tree.work+setupWork*t.Deal.Size())
	return result
}

// take removes the deal's bookmark and returns it.
func (e *Exact) take(deal war.Deal) (bookmark, bool) {
	at := slices.IndexFunc(e.bookmarks, func(b bookmark) bool { return b.deal.Equal(deal) })
	if at < 0 {
		return bookmark{}, false
	}
	mark := e.bookmarks[at]
	e.bookmarks, e.marked = slices.Delete(e.bookmarks, at, at+1), e.marked-deal.Size()
	return mark, true
}

// keep adds a bookmark. It copies the deal, which may be part of a large test set's memory.
func (e *Exact) keep(deal war.Deal, limit int, path []uint8) {
	for e.marked += deal.Size(); e.marked > bookmarkCards; e.bookmarks = slices.Delete(e.bookmarks, 0, 1) {
		e.marked -= e.bookmarks[0].deal.Size()
	}
	deal = war.Deal{A: slices.Clone(deal.A), B: slices.Clone(deal.B)}
	e.bookmarks = append(e.bookmarks, bookmark{deal: deal, limit: limit, path: slices.Clone(path)})
}
