package optimize

import (
	"warpath/internal/job"
	"warpath/internal/search"
)

// cardEffort is what an attempt costs for each card, before it examines a state.
const cardEffort = 20

// effortOf is an attempt's cost in states. It is not measured by a clock, so that
// the same attempts always lead to the same picks.
func effortOf(c *Case, result search.Result) int64 {
	return result.States + cardEffort*int64(c.Deal.Size())
}

// The first visit ends at an effort of firstVisit for each card, and each later
// one at visitGrowth times the last.
const (
	firstVisit  = 500
	visitGrowth = 3
)

// visitEnd is the effort at which the case's visit, or else its next, is over.
func (c *Case) visitEnd() int64 {
	end := firstVisit * int64(c.Deal.Size())
	for end <= c.Effort {
		end *= visitGrowth
	}
	return end
}

// placeOf is a solved case's place in the queue for visits: a positive number,
// the lowest first.
//
// Each visit takes about the same share off the gap between a case's length and
// its bound, so the rounds that it saves for its effort go with the gap. A proof
// has to close the gap, so there a narrow one is worth most. Weighing it more
// steeply proves fewer cases, since a gap is also narrow for the effort already spent.
func placeOf(c *Case, objective job.Objective) float64 {
	effort, gap := float64(c.visitEnd()), float64(max(1, c.Badness()-c.LowerBound))
	if objective == job.Proofs {
		return effort * gap
	}
	return effort / gap
}
