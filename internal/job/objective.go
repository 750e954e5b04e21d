package job

import "warpath/internal/war"

// Objective is what a job's search time is spent on.
type Objective string

// The objectives.
const (
	Worst  Objective = "worst"  // the shortest longest game
	Total  Objective = "total"  // the fewest rounds in all games together
	Proofs Objective = "proofs" // the most cases proven optimal
)

// Objectives lists the objectives, the default first.
func Objectives() []Objective { return []Objective{Worst, Total, Proofs} }

// Improved reports whether a change to a job's cases was progress towards the
// objective. Raised says that some case's bound rose, which a score may not show.
func (o Objective) Improved(was, is Score, raised bool) bool {
	switch o {
	case Total:
		return is.Total() != was.Total()
	case Proofs:
		return is.Complete() && (!was.Complete() || is.Optimal > was.Optimal || raised)
	}
	return is.Worst != was.Worst
}

// Of is the figure by which the objective judges a complete score.
func (o Objective) Of(s Score) int64 {
	switch o {
	case Total:
		return s.TotalRounds
	case Proofs:
		return int64(s.Optimal)
	}
	return int64(s.Worst)
}

// meets reports whether a complete score has reached a target.
func (o Objective) meets(s Score, target int) bool {
	if o == Proofs {
		return o.Of(s) >= int64(target)
	}
	return o.Of(s) <= int64(target)
}

// targets gives what a target counts, and the most of it that any job can have.
func (o Objective) targets() (unit string, most int64) {
	switch o {
	case Total:
		return "rounds", war.MaxCases * war.MaxRounds
	case Proofs:
		return "cases", war.MaxCases
	}
	return "rounds", war.MaxRounds
}
