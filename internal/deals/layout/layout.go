// Package layout reads one file of deals in a layout that the caller names, with a
// source file for each. Those of bare numbers share the rows of row.go. It guesses
// nothing, and touches only the text that it is given.
package layout

import (
	"errors"
	"fmt"
	"slices"

	"warpath/internal/job"
	"warpath/internal/textfile"
	"warpath/internal/war"
)

// Name is a way of writing a test set.
type Name string

// The layouts. Detect is none of them: it asks the reader to find out.
const (
	Detect  Name = ""
	Lines   Name = "lines"
	Counted Name = "counted"
	Players Name = "players"
	Pairs   Name = "pairs"
	CSV     Name = "csv"
	JSON    Name = "json"
)

// Field is a field of a JSON object, with its string, number or boolean as text.
type Field struct{ Name, Value string }

// Faults that callers tell apart, or report themselves.
var (
	ErrNoDeals      = errors.New("no deals found")
	ErrNoSecondDeck = errors.New("this deck has no second deck")
	ErrOneDeck      = errors.New("there is only one deck; " + textfile.CurlAdvice)
	ErrColumns      = errors.New("the decks seem to be in columns; give each deck a line of its own")
	ErrTooManyCases = fmt.Errorf("%w: a test set may have %d cases", war.ErrTooLarge, war.MaxCases)
	ErrSetTooLarge  = fmt.Errorf("%w: a test set may have %d cards in all", war.ErrTooLarge, war.MaxSetCards)
	errCaseTooLarge = fmt.Errorf("%w: a case may have %d cards", war.ErrTooLarge, war.MaxCards)
)

// Reading is what one layout makes of a file: cases, or an error.
type Reading struct {
	Layout Name
	Cases  []job.NamedDeal
	Err    error
	// Evidence counts the signs of the layout in the file, such as counts that are
	// right. It tells a file with a fault from a file in another layout.
	Evidence int

	Options []Field // what else a JSON file has at its top level
	Recipe  []Field // the fields of its "generate"; nil if it has none
}

// add keeps a case whose decks start on the given lines, if it is valid and the
// reading has had no fault. Every layout adds its cases here.
func (r *Reading) add(name string, deal war.Deal, lineA, lineB int) {
	if r.Err != nil {
		return
	}
	if err := Validate(deal); err != nil {
		repeat, repeated := errors.AsType[*war.RepeatError](err)
		if len(deal.A) == 0 || repeated && !slices.Contains(deal.B, repeat.Card) {
			lineB = lineA
		}
		r.fail(lineB, err)
	} else if err := job.ValidateName(name); err != nil {
		r.fail(lineA, err)
	} else if len(r.Cases) == war.MaxCases {
		r.fail(lineA, ErrTooManyCases)
	} else {
		r.Cases = append(r.Cases, job.NamedDeal{Name: name, Deal: deal})
	}
}

// fail places the reading's first fault, if err is one, in the case that is being read.
func (r *Reading) fail(line int, err error) {
	if r.Err == nil {
		r.Err = textfile.Locate(line, len(r.Cases)+1, err)
	}
}

// All reports whether something holds for every item.
func All[T any](items []T, holds func(T) bool) bool {
	return !slices.ContainsFunc(items, func(item T) bool { return !holds(item) })
}

// IsValid reports whether the reading has no fault.
func (r Reading) IsValid() bool { return r.Err == nil }

// IsConsecutive reports whether a reading is valid, and each case's cards are 1 to n, or 0 to n-1, or a whole pack.
func IsConsecutive(r Reading) bool {
	return r.IsValid() && All(r.Cases, func(c job.NamedDeal) bool { return IsRun(c.Deal) })
}

// IsRun is IsConsecutive for one valid deal.
func IsRun(d war.Deal) bool {
	lowest, highest := min(slices.Min(d.A), slices.Min(d.B)), max(slices.Max(d.A), slices.Max(d.B))
	return (lowest == 0 || lowest == 1 || IsPlayingCard(lowest) && d.Size() == war.PackSize) && int(highest-lowest) == d.Size()-1
}
