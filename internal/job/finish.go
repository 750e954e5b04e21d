package job

import (
	"cmp"
	"time"
)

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

// TimeLimits are what a server does about jobs' time limits. Zero is none.
type TimeLimits struct {
	Default time.Duration // for a job that is submitted or resumed with no limit; zero means Max
	Max     time.Duration // the longest that a job may ask for
}

// Usual is the limit of a job that asks for none in particular.
func (l TimeLimits) Usual() time.Duration { return cmp.Or(l.Default, l.Max) }

// Grant returns the time limit for a job that asks for one, or for nothing
// with 0. Kept is the limit that the job has, which may be from before the
// server had a maximum: that is cut down and not refused, since nobody asked for it.
func (l TimeLimits) Grant(asked, kept time.Duration) (time.Duration, error) {
	switch {
	case l.Max > 0 && asked == NoLimit:
		return 0, Errorf(Invalid, "time_limit is none, and must be at most %v on this server", l.Max)
	case l.Max > 0 && asked > l.Max:
		return 0, Errorf(Invalid, "time_limit is %v, and must be at most %v on this server", asked, l.Max)
	case asked != 0:
		return asked, nil
	case kept == 0:
		return l.Usual(), nil
	case l.Max > 0 && kept > l.Max:
		return l.Max, nil
	}
	return 0, nil
}
