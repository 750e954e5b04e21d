// Package portfolio makes strategies from their names. It joins the methods, so
// that each name works on every deal.
package portfolio

import (
	"context"
	"fmt"
	"strings"

	"warpath/internal/job"
	"warpath/internal/search"
	"warpath/internal/search/classic"
	"warpath/internal/search/exact"
	"warpath/internal/search/sweep"
)

// Pool makes the strategies of workers that divide each proof among them. It is safe
// for concurrent use, and the zero value is ready.
type Pool struct {
	proofs exact.Proofs
}

// New returns a strategy for a worker that is alone in its Pool.
func New(name string) (search.Strategy, error) { return new(Pool).New(name) }

// New returns a new strategy of that name, for use by one goroutine. It gives
// every unsolved case a solution, unless the context ends first. A result names
// the method that did the work, which for auto is never auto.
func (p *Pool) New(name string) (search.Strategy, error) {
	switch name {
	case job.StrategyAuto:
		return &auto{sweep: sweep.New(), exact: exact.Sharing(&p.proofs), lookahead: classic.New(classic.Lookahead)}, nil
	case sweep.Name:
		return sweep.New(), nil
	case exact.Name:
		return &backed{method: exact.Sharing(&p.proofs), sweep: sweep.New(), suits: suitsExact}, nil
	}
	switch method := classic.Method(name); method {
	case classic.Random, classic.Staged, classic.Pairing, classic.Lookahead, classic.Nested:
		return &backed{method: classic.New(method), sweep: sweep.New(), suits: always}, nil
	}
	return nil, fmt.Errorf("strategy is %q, and must be one of %s", name, strings.Join(job.Strategies(), ", "))
}

// backed is a method with the sweep behind it, for the tasks that do not suit
// the method and the cases that it leaves unsolved.
type backed struct {
	method, sweep search.Strategy
	suits         func(search.Task) bool
}

func always(search.Task) bool { return true }

// sweepsPerProof is how seldom the strategy named exact runs its own search where a proof is unlikely.
const sweepsPerProof = 32

// suitsExact gives the sweep most turns where a proof is unlikely, since the exact
// search seldom finds a game there.
func suitsExact(t search.Task) bool {
	return withinReach(t) && (provable(t) || t.Stale%sweepsPerProof == 0)
}

func (b *backed) Improve(ctx context.Context, t search.Task) search.Result {
	if !b.suits(t) {
		return b.sweep.Improve(ctx, t)
	}
	if t.Best.Len() == 0 {
		return solve(ctx, t, b.method, b.sweep)
	}
	return b.method.Improve(ctx, t)
}

// solve makes an attempt on an unsolved case with a method, and with the sweep
// too if that finds no solution.
func solve(ctx context.Context, t search.Task, method, sweep search.Strategy) search.Result {
	first := method.Improve(ctx, t)
	if first.Moves.Len() > 0 || t.Interrupted(ctx) {
		return first
	}
	result := sweep.Improve(ctx, t)
	result.Bound = max(result.Bound, first.Bound)
	result.States += first.States
	return result
}
