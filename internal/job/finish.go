package job

import "time"

// Reason is why a job finished.
type Reason string

// The reasons.
const (
	ReasonTimeLimit  Reason = "time_limit"
	ReasonStallLimit Reason = "stall_limit"
	ReasonTarget     Reason = "target"
	ReasonOptimal    Reason = "optimal" // every case is proven
)

// Timer measures a job's limits. Its times are readings of whichever clock counts
// for them: the wall's for the solve command, and the work clock in the service.
type Timer struct {
	Started  bool // work has begun since the job was submitted or resumed
	Began    time.Duration
	Improved time.Duration // when the objective last improved, or else Began
}

// StartTimer returns the timer of a job on which work begins now.
func StartTimer(now time.Duration) Timer { return Timer{Started: true, Began: now, Improved: now} }

// Due returns the reason for a job with these options to finish now, or "" if
// there is none. Every limit waits until every case has a solution.
func (o Options) Due(s Score, t Timer, now time.Duration) Reason {
	switch {
	case !s.Complete():
		return ""
	case s.Optimal == s.Cases:
		return ReasonOptimal
	case o.Target > 0 && o.Objective.meets(s, o.Target):
		return ReasonTarget
	case t.Started && o.TimeLimit > 0 && now-t.Began >= o.TimeLimit:
		return ReasonTimeLimit
	case t.Started && o.StallLimit > 0 && now-t.Improved >= o.StallLimit:
		return ReasonStallLimit
	}
	return ""
}
