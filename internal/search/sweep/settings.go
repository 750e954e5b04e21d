package sweep

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"warpath/internal/search/sweep/beam"
	"warpath/internal/search/sweep/model"
)

// Settings are the numbers that steer a sweep. Spans of a game are given as
// shares of the deal's cards, in rounds, so they suit deals of any size.
type Settings struct {
	// FirstWidth is the width of a case's first beam search. Later ones are wider, by one
	// FirstWidth for each Ramp attempts, up to Width. Large deals start narrower, and end wider; see width.
	FirstWidth, Width, Ramp float64

	// A case's first beam search has one try at the whole game, with the parameters
	// First. So has its second, at Retry times the width; 0 for none.
	First       beam.Params
	FirstAiming beam.Aiming
	Retry       float64

	Middle beam.Params // from which the parameters of later beam searches stray
	Aiming beam.Aiming // and their aiming
	Trust  float64     // the share of the policy's offsets that a beam search takes on; 0 ignores the policy
	Jitter float64     // how far a beam search strays from the policy's offsets, in spreads

	Squeeze float64 // the widest gap between two victims that a beam search tries to close, in blocks

	Climbs float64 // the passes of hill climbing before a checkpoint's first visit

	Keep     float64 // checkpoints in a stage; 0 searches without an archive
	Captures float64 // the most that are offered to the archive after each play of W's highest card
	Stage    float64 // the span of a stage
	Horizon  float64 // how far a beam search goes beyond its checkpoint, at the least; see Attempt.Horizon
	Quick    float64 // how many of a case's attempts, from its third on, are quick tours; see Tour and paramsAt
	Revisit  float64 // what each visit adds to a checkpoint's value, at the least; see perVisit
	Tire     float64 // the visits after which a checkpoint is passed over every other time; 0 for never
	Renew    float64 // the attempts after which an archive starts afresh; 0 for never

	model.Model
}

// Defaults returns the settings that the sweep strategy uses.
func Defaults() Settings { return DefaultsWith(model.Fitted()) }

// DefaultsWith returns them with another model.
func DefaultsWith(fitted model.Model) Settings {
	s := Settings{
		FirstWidth: 8, Width: 96, Ramp: 0.28,
		First: beam.FirstParams, FirstAiming: beam.FirstAiming, Retry: 5, Aiming: beam.MiddleAiming,
		Middle: beam.MiddleParams, Trust: 1, Jitter: 1, Squeeze: 8, Climbs: 2,
		Keep: 56, Captures: 8, Stage: 0.33, Horizon: 0.66, Quick: 2, Revisit: 0.06, Tire: 3, Renew: 2000,
		Model: fitted,
	}
	if err := s.Set(fitted.First); err != nil {
		panic("model.json: " + err.Error())
	}
	return s
}

// Setting is one number of Settings, and the range in which the search is sound.
type Setting struct {
	Name  string   `json:"name"`
	Value *float64 `json:"value"`
	Least float64  `json:"least"`
	Most  float64  `json:"most"`
}

// List lists the numbers that Set can change.
func (s *Settings) List() []Setting {
	list := []Setting{
		{"first-width", &s.FirstWidth, 1, beam.MaxWidth}, {"width", &s.Width, 1, beam.MaxWidth}, {"ramp", &s.Ramp, 0.01, 1000},
		{"keep", &s.Keep, 0, 1000}, {"stage", &s.Stage, 0.05, 10}, {"horizon", &s.Horizon, 0.05, 100},
		{"quick", &s.Quick, 0, 1e9}, {"revisit", &s.Revisit, 0, 10}, {"tire", &s.Tire, 0, 1000}, {"renew", &s.Renew, 0, 1e9},
		{"jitter", &s.Jitter, 0, 5}, {"policy", &s.Trust, 0, 2}, {"squeeze", &s.Squeeze, 0, 1000},
		{"climbs", &s.Climbs, 0, 100}, {"captures", &s.Captures, 0, beam.MaxWidth}, {"retry", &s.Retry, 0, beam.MaxWidth},
	}
	list = append(list, aimSettings("aim-", &s.Aiming)...)
	list = append(list, aimSettings("first-aim-", &s.FirstAiming)...)
	for _, param := range s.Middle.List() {
		list = append(list, Setting{param.Name, param.Value, param.Least, param.Most})
	}
	for _, param := range s.First.List() {
		list = append(list, Setting{"first-" + param.Name, param.Value, param.Least, param.Most})
	}
	return list
}

func aimSettings(prefix string, a *beam.Aiming) []Setting {
	return []Setting{
		{prefix + "victims", &a.Victims, 0, beam.MaxVictims}, {prefix + "plans", &a.Plans, 0.1, 100},
		{prefix + "drift", &a.Drift, -1, 1}, {prefix + "reach", &a.Reach, 0, 4},
		{prefix + "effort", &a.Effort, 0, 1000}, {prefix + "focus", &a.Focus, 0, 4},
	}
}

// Set changes the numbers in a list such as "width=64,lap=0.5".
func (s *Settings) Set(changes string) error {
	for _, change := range strings.FieldsFunc(changes, func(r rune) bool { return r == ',' || r == ' ' }) {
		name, text, _ := strings.Cut(change, "=")
		i := slices.IndexFunc(s.List(), func(setting Setting) bool { return setting.Name == name })
		if i < 0 {
			return fmt.Errorf("%q is not a setting; warpath bench --list-settings lists them", name)
		}
		setting := s.List()[i]
		value, err := strconv.ParseFloat(text, 64)
		if inRange := value >= setting.Least && value <= setting.Most; err != nil || !inRange {
			return fmt.Errorf("%s is %q, and must be a number from %g to %g", name, text, setting.Least, setting.Most)
		}
		*setting.Value = value
	}
	return nil
}

// width is the width of the beam searches on a deal of so many cards, after some attempts.
// A large deal leaves its top cards to the aiming, and so does better with many narrow
// beam searches, until it has had many attempts.
func (s *Settings) width(cards, attempts int) int {
	const attemptsPerLane, vector = 2, 8
	width := min(s.widened(cards, 1+float64(attempts)/s.Ramp), int(s.Width/largeness(cards))+1+attempts/attemptsPerLane)
	if width < vector {
		return width
	}
	return (width + vector/2) / vector * vector // a kernel takes as long for part of a vector as for all of it
}

// largeness is 1 for deals of up to the usual size, and grows as the root of the size from there.
func largeness(cards int) float64 { return math.Sqrt(max(1, float64(cards)/beam.UsualCards)) }

// widened is a multiple of FirstWidth, within the limits for a deal of so many cards.
func (s *Settings) widened(cards int, times float64) int {
	const mostCards = 4 << 20 // in all states together; this bounds a worker's memory
	return int(min(s.FirstWidth*max(1, times), s.Width*largeness(cards), beam.MaxWidth, float64(mostCards/cards)))
}
