package optimize

import (
	"math/rand/v2"
	"slices"

	"warpath/internal/job"
	"warpath/internal/search"
)

const (
	// batchCases is the most cases that a loop reads at a time, in either order.
	batchCases = 32

	// nearWorst is how far below the worst a case may be, as a share of its
	// length, and still be picked first. It spreads workers over the cases that
	// are about as bad as each other.
	nearWorst = 0.01
)

// batch is a worker's private copy of some cases.
type batch struct {
	objective job.Objective
	entries   []*entry // the worst cases, and then the claimed ones that are not among them
	worst     []*entry
	claimed   []*entry // in the order of their places

	// floor is the length below which a case that is not in the batch may be worse.
	floor int
}

// entry is a case, kept up to date with the attempts on it in this batch.
type entry struct {
	Case
	outcome Outcome
	failed  bool // the strategy went wrong on it
	visited bool // its visit is over
}

// enter returns the cases' entries, and makes those that the batch lacks.
func (b *batch) enter(cases []Case) []*entry {
	entries := make([]*entry, len(cases))
	for i, c := range cases {
		at := slices.IndexFunc(b.entries, func(e *entry) bool { return e.Number == c.Number })
		if at < 0 {
			at, b.entries = len(b.entries), append(b.entries, &entry{Case: c, outcome: Outcome{Number: c.Number}})
		}
		entries[i] = b.entries[at]
	}
	return entries
}

// addWorst takes in the worst cases. While some are unsolved the batch is only
// for those, since no limit applies until their solutions are recorded.
func (b *batch) addWorst(cases []Case) {
	b.worst = b.enter(cases)
	if len(cases) == batchCases {
		b.floor = cases[len(cases)-1].Badness()
	}
	if b.unsolved() {
		b.floor = job.Standing{}.Badness()
	}
}

func (b *batch) unsolved() bool {
	return slices.ContainsFunc(b.worst, func(e *entry) bool { return e.Best.Len() == 0 })
}

// pickWorst returns the longest case, give or take nearWorst, or nil if that may not be in the batch.
func (b *batch) pickWorst(rng *rand.Rand) *entry {
	var worst *entry
	var highest float64
	for _, e := range b.worst {
		if e.failed || e.Badness() < b.floor || e.Optimal() {
			continue
		}
		if score := float64(e.Badness()) * (1 + float64(nearWorst*rng.Float64())); score > highest {
			worst, highest = e, score
		}
	}
	return worst
}

// pickVisit returns the first claimed case whose visit is not over, or nil.
func (b *batch) pickVisit() *entry {
	if at := slices.IndexFunc(b.claimed, func(e *entry) bool { return !e.visited }); at >= 0 {
		return b.claimed[at]
	}
	return nil
}

// add takes in the checked result of an attempt, and returns its effort.
func (b *batch) add(e *entry, result search.Result, attempt Attempt) int64 {
	first, visitEnd, effort := e.Length == 0, e.visitEnd(), effortOf(&e.Case, result)
	if e.failed = attempt.Err != nil; e.failed { // it forfeits its visit, or it would stay first
		effort = max(effort, visitEnd-e.Effort)
	}
	if e.merge(Outcome{Moves: result.Moves, Bound: result.Bound, Attempts: 1, Effort: effort}) {
		e.outcome.Moves, e.outcome.Strategy = result.Moves, result.Strategy
	}
	if e.visited = e.visited || e.Effort >= visitEnd || e.Optimal(); e.visited || first {
		e.outcome.Place = placeOf(&e.Case, b.objective)
	}

	e.outcome.Bound = e.LowerBound
	e.outcome.Attempts++
	e.outcome.Effort += effort
	e.outcome.States += attempt.States
	return effort
}

// release gives up every claim but that on the case keep.
func (b *batch) release(keep int) {
	for _, e := range b.claimed {
		e.outcome.Release = e.Number != keep
	}
}

// drain returns what has happened since the last call.
func (b *batch) drain() []Outcome {
	var outcomes []Outcome
	for _, e := range b.entries {
		if o := e.outcome; o.Attempts > 0 || o.Elapsed > 0 || o.Release {
			outcomes, e.outcome = append(outcomes, o), Outcome{Number: e.Number}
		}
	}
	return outcomes
}
