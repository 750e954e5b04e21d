package job

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"warpath/internal/war"
)

// MaxKey is the most bytes in an idempotency key.
const MaxKey = 255

// Submission is a request for a new job.
type Submission struct {
	Options
	Owner  string
	Layout string // the layout that the test set was read in
	Deals  []NamedDeal

	// Key, if set, makes the request safe to repeat: for as long as the job exists,
	// the same key with the same options and deals gives that job again.
	Key string
}

// Reuses reports whether the new job takes records.
func (s Submission) Reuses() bool {
	return *cmp.Or(s.Reuse, new(s.WithDefaults().Strategy == DefaultStrategy))
}

// State is the state that the new job starts in.
func (s Submission) State() State {
	if s.Paused != nil && *s.Paused {
		return Stopped
	}
	return Running
}

// Validate reports why the submission cannot become a job, with an error whose
// code is Invalid, TooLarge or Malformed.
func (s Submission) Validate() error {
	if err := s.Options.Validate(); err != nil {
		return err
	}
	switch {
	case len(s.Key) > MaxKey || !isText(s.Key):
		return Errorf(Malformed, "the idempotency key must be text of at most %d bytes", MaxKey)
	case len(s.Deals) == 0:
		return Errorf(Invalid, "the test set has no cases")
	case len(s.Deals) > war.MaxCases:
		return fmt.Errorf("%w: %d cases, and a test set may have %d", war.ErrTooLarge, len(s.Deals), war.MaxCases)
	}
	cards := 0
	for i, d := range s.Deals {
		if err := cmp.Or(ValidateName(d.Name), ValidateName(d.File), d.Deal.Validate()); err != nil {
			return Errorf(Invalid, "case %d: %w", i+1, err)
		}
		cards += d.Deal.Size()
	}
	if cards > war.MaxSetCards {
		return fmt.Errorf("%w: %d cards, and a test set may have %d", war.ErrTooLarge, cards, war.MaxSetCards)
	}
	return s.Fit(len(s.Deals))
}

// Import says how to take in solutions from elsewhere. Its zero value has the defaults.
type Import struct {
	Zero    war.Zero // how their moves are numbered
	Source  string   // becomes the FoundBy of those that are kept; empty is FromImport
	Partial bool     // keep the right ones even if some are wrong
	User    string   // who imports them, and so sets any record among them
}

// Validate returns an Invalid error if the source could not be stored, or would
// pass the games off as the work of a search.
func (i Import) Validate() error {
	if err := ValidateName(i.Source); err != nil {
		return Errorf(Invalid, "the source's %w", err)
	}
	if name := strings.ToLower(strings.TrimSpace(i.Source)); name == FromReuse || slices.Contains(Strategies(), name) {
		return Errorf(Invalid, "source is %q, which is the name of a strategy; name the program or the machine that the games come from", i.Source)
	}
	return nil
}
