package portfolio

import (
	"context"
	"math/rand/v2"

	"warpath/internal/search"
	"warpath/internal/search/exact"
)

// A deal is small if its games are short, whatever its number of cards.
const (
	// quickRounds is the longest game that is usually proven at once, and provableRounds the
	// longest that is in the end. The first attempts on one between them do more for its length
	// in the sweep, so each attempt adds roundsPerAttempt to what counts as provable.
	quickRounds      = 100
	provableRounds   = 180
	roundsPerAttempt = 4

	// provableGap is the most rounds between a longer game and its bound that a
	// proof often closes. Each two cost about three times the work.
	provableGap = 16

	// reachRounds is the longest game on which the exact search often raises the
	// bound, and lookahead finds games that the sweep misses.
	reachRounds = exact.MaxRounds

	// tinyCards is the largest deal that the exact search usually solves from
	// nothing in its first attempt.
	tinyCards = 24
)

// The turns on a small deal, counted in attempts since the case last improved.
const (
	// One turn in minorEvery goes to the sweep where a proof is likely, and to the
	// exact search where it is not. The other of the two has the rest.
	minorEvery = 8

	// Lookahead seldom beats the sweep, unless the number of cards is odd. It keeps
	// the smaller share where a proof is likely, since that brings the shortest game.
	lookaheadEvery    = 32
	lookaheadOddEvery = 4
)

// passWork is what a pass of the sweep costs for each card, besides its states.
// On a small deal that is most of it.
const passWork = 8

// encoreWork is how long the sweep goes on after a gain. Another case may then be the worst.
const encoreWork = 10_000

// withinReach reports whether the task's deal is small.
func withinReach(t search.Task) bool {
	if t.Best.Len() == 0 {
		return t.Deal.Size() <= tinyCards
	}
	return t.Best.Len() <= reachRounds
}

// provable reports whether a solved case is likely to be proven.
func provable(t search.Task) bool {
	return t.Best.Len() <= min(quickRounds+roundsPerAttempt*t.Attempts, provableRounds) || t.Best.Len()-t.Bound <= provableGap
}

// auto gives each attempt to the method that is likeliest to pay.
type auto struct {
	sweep, exact, lookahead search.Strategy
}

func (a *auto) Improve(ctx context.Context, t search.Task) search.Result {
	switch {
	case !withinReach(t):
		return a.sweep.Improve(ctx, t)
	case t.Best.Len() == 0:
		return solve(ctx, t, a.exact, a.sweep)
	case lookaheadsTurn(t):
		return a.lookahead.Improve(ctx, t)
	case exactsTurn(t):
		return a.exact.Improve(ctx, t)
	}
	return repeat(ctx, t, a.sweep)
}

func lookaheadsTurn(t search.Task) bool {
	if t.Deal.Size()%2 == 1 && !provable(t) {
		return (t.Stale+1)%lookaheadOddEvery == 0
	}
	return (t.Stale+1)%lookaheadEvery == 0
}

// exactsTurn shares out the turns between the exact search and the sweep. Each
// gain starts them again, with the one that pays most often.
func exactsTurn(t search.Task) bool {
	if provable(t) {
		return t.Stale%minorEvery != 1
	}
	return t.Stale%minorEvery == 2
}

// repeat runs the sweep for as long as the exact search would run, or until its
// gains stop. Its attempts on a small deal are too short for a turn each.
func repeat(ctx context.Context, t search.Task, sweep search.Strategy) search.Result {
	var (
		all   search.Result
		seeds rand.PCG
	)
	seeds.Seed(t.Seed, 0)
	for until := int64(exact.Work(t)); ; t.Attempts, t.Seed = t.Attempts+1, seeds.Uint64() {
		result := sweep.Improve(ctx, t)
		all.Strategy, all.States = result.Strategy, all.States+result.States+int64(passWork*t.Deal.Size())
		if result.Moves.Len() > 0 {
			all.Moves, t.Best, until = result.Moves, result.Moves, all.States+encoreWork
		}
		if all.States >= until || t.Best.Len() <= t.Bound || t.Interrupted(ctx) {
			return all
		}
	}
}
