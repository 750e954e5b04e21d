package deals

import (
	"errors"
	"fmt"
	"slices"

	"warpath/internal/job"
	"warpath/internal/textfile"
	"warpath/internal/war"
)

// MaxBytes limits the files of a test set, together and after decompression. The
// limits on cards and cases are in package war.
const MaxBytes = 128 << 20

// Layout is a way of writing a test set.
type Layout string

// The layouts. Detect is none of them: it asks the reader to find out.
const (
	Detect  Layout = ""
	Lines   Layout = "lines"
	Counted Layout = "counted"
	Players Layout = "players"
	Pairs   Layout = "pairs"
	CSV     Layout = "csv"
	JSON    Layout = "json"
)

// Layouts lists the layouts.
func Layouts() []Layout { return []Layout{Lines, Counted, Players, Pairs, CSV, JSON} }

// ParseLayout returns the layout of that name, or Detect for no name.
func ParseLayout(name string) (Layout, error) {
	if layout := Layout(name); layout == Detect || slices.Contains(Layouts(), layout) {
		return layout, nil
	}
	return Detect, fmt.Errorf("layout is %q, and must be lines, counted, players, pairs, csv or json", name)
}

// Field is a field of a JSON object, with its string, number or boolean as text.
type Field struct{ Name, Value string }

var (
	errNoDeals      = errors.New("no deals found")
	errNoSecondDeck = errors.New("this deck has no second deck")
	errTooManyCases = fmt.Errorf("%w: a test set may have %d cases", war.ErrTooLarge, war.MaxCases)
	errSetTooLarge  = fmt.Errorf("%w: a test set may have %d cards in all", war.ErrTooLarge, war.MaxSetCards)
	errCaseTooLarge = fmt.Errorf("%w: a case may have %d cards", war.ErrTooLarge, war.MaxCards)
)

// reading is what one layout makes of a file: cases, or an error.
type reading struct {
	layout Layout
	cases  []job.NamedDeal
	err    error
	// evidence counts the signs of the layout in the file, such as counts that are
	// right. It tells a file with a fault from a file in another layout.
	evidence int

	options []Field // what else a JSON file has at its top level
	recipe  []Field // the fields of its "generate"; nil if it has none
}

// add keeps a case whose decks start on the given lines, if it is valid and the
// reading has had no fault. Every layout adds its cases here.
func (r *reading) add(name string, deal war.Deal, lineA, lineB int) {
	if r.err != nil {
		return
	}
	if err := validate(deal); err != nil {
		repeat, repeated := errors.AsType[*war.RepeatError](err)
		if len(deal.A) == 0 || repeated && !slices.Contains(deal.B, repeat.Card) {
			lineB = lineA
		}
		r.fail(lineB, err)
	} else if err := job.ValidateName(name); err != nil {
		r.fail(lineA, err)
	} else if len(r.cases) == war.MaxCases {
		r.fail(lineA, errTooManyCases)
	} else {
		r.cases = append(r.cases, job.NamedDeal{Name: name, Deal: deal})
	}
}

// fail places the reading's first fault, if err is one, in the case that is being read.
func (r *reading) fail(line int, err error) {
	if r.err == nil {
		r.err = textfile.Locate(line, len(r.cases)+1, err)
	}
}

func all[T any](items []T, holds func(T) bool) bool {
	return !slices.ContainsFunc(items, func(item T) bool { return !holds(item) })
}

func (r reading) isValid() bool { return r.err == nil }

var errColumns = errors.New("the decks seem to be in columns; give each deck a line of its own")

// isConsecutive reports whether a reading is valid, and each case's cards are 1 to n, or 0 to n-1, or a whole pack.
func isConsecutive(r reading) bool {
	return r.isValid() && all(r.cases, func(c job.NamedDeal) bool { return isRun(c.Deal) })
}

func isRun(d war.Deal) bool {
	lowest, highest := min(slices.Min(d.A), slices.Min(d.B)), max(slices.Max(d.A), slices.Max(d.B))
	return (lowest == 0 || lowest == 1 || isPlayingCard(lowest) && d.Size() == war.PackSize) && int(highest-lowest) == d.Size()-1
}
