package job

import (
	"cmp"
	"time"
)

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
