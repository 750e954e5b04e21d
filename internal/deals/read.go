package deals

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"regexp"

	"warpath/internal/textfile"
	"warpath/internal/war"
)

// Reader reads the files of one input. The limits hold for all of them together.
// Its errors are a *ReadError if the io.Reader failed, and otherwise an *Error.
type Reader struct {
	Layout Layout
	Suits  war.Suits // if empty, a JSON file may give its own
	used   textfile.Usage
}

// ReadSet reads a file of deals.
func (r *Reader) ReadSet(file io.Reader) (Content, error) {
	src := textfile.NewSource(file, &r.used, MaxBytes)
	parser := &rowParser{suits: r.Suits, total: r.used.Cards}
	var set Content
	read := choose(src, parser, r.Layout, &set)
	set.Cases, set.Layout, set.Skipped = read.cases, read.layout, src.Title
	if err := cmp.Or(src.Err, explain(read.err, src, parser)); err != nil {
		return Content{}, textfile.Locate(0, 0, err)
	}
	cards := 0
	for i, c := range set.Cases {
		cards += c.Deal.Size()
		if err := numberCards(c.Deal, parser.suits); err != nil {
			return Content{}, textfile.Locate(0, i+1, err)
		}
	}
	if len(set.Cases) == 0 && set.Generate == nil {
		return Content{}, &textfile.Error{Err: errNoDeals}
	}
	return set, r.Count(len(set.Cases), cards)
}

// Count adds cases to the test set's sum, and reports a limit that it then passes.
// ReadSet counts its own.
func (r *Reader) Count(cases, cards int) error {
	if r.used.Cases += cases; r.used.Cases > war.MaxCases {
		return &textfile.Error{Err: errTooManyCases}
	}
	if r.used.Cards += cards; r.used.Cards > war.MaxSetCards {
		return &textfile.Error{Err: errSetTooLarge}
	}
	return nil
}

var (
	numpyArray  = regexp.MustCompile(`^\s*\[\[+\s*\d+\.?\s+\d`)
	pythonValue = regexp.MustCompile(`^[\s\[]*(\[\s*\(\s*[\[(]|\{\s*')`)
)

// explain adds to a fault what may have led to it further up in the file.
func explain(err error, src *textfile.Source, parser *rowParser) error {
	switch title := src.Title; {
	case err == nil || errors.Is(err, war.ErrTooLarge):
	case numpyArray.Match(src.Head):
		return fmt.Errorf("%w JSON: this is an array as NumPy prints it; write it with savetxt, or tolist and json.dump", textfile.ErrMalformed)
	case pythonValue.Match(src.Head):
		return fmt.Errorf("%w JSON: this is Python's notation, with tuples or single quotes; write it with json.dump", textfile.ErrMalformed)
	case textfile.Is[*war.RepeatError](err) && parser.grouped != nil:
		return fmt.Errorf("%w (%w; write cards without thousands separators)", err, parser.grouped)
	case title.Line > 0 && (errors.Is(err, errOneDeck) || errors.Is(err, errNoSecondDeck)):
		return fmt.Errorf("%w (line %d was taken for a title)", err, title.Line)
	}
	return err
}
