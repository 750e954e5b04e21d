package deals

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"regexp"
	"strings"

	"warpath/internal/deals/detect"
	"warpath/internal/deals/layout"
	"warpath/internal/job"
	"warpath/internal/textfile"
	"warpath/internal/war"
)

// reader reads the files of one input. The limits hold for all of them together.
type reader struct {
	layout       Layout
	given        job.Options
	input        textfile.Input
	cases, cards int // so far
}

// read reads a file. If it is a whole job, it may give the job's options.
func (r *reader) read(file io.Reader, wholeJob bool) (Set, error) {
	if _, err := ParseLayout(string(r.layout)); err != nil {
		return Set{}, err
	}
	src := r.input.Open(file)
	parser := &layout.Parser{Suits: r.given.Suits, Total: r.cards}
	read := detect.Read(src, parser, r.layout)
	if err := cmp.Or(src.Err, explain(read.Err, src)); err != nil {
		return Set{}, err
	}
	set := Set{Cases: read.Cases, Layouts: []Layout{read.Layout}, Options: r.given}
	if title := src.Title; title.Line > 0 {
		set.Skipped = []Skipped{{Line: title.Line, Text: job.NameOfFile(strings.Trim(title.Text, " \t"))}}
	}
	for _, field := range read.Options {
		if err := set.Options.Fill(field.Name, field.Value); err != nil {
			return Set{}, err
		}
		if !wholeJob && field.Name != "name" && field.Name != "suits" {
			return Set{}, fmt.Errorf("%s is an option of the whole job, so one of its files cannot give it", field.Name)
		}
	}
	if read.Recipe != nil {
		return r.generate(set, read.Recipe)
	}
	for i, c := range set.Cases {
		if err := layout.NumberCards(c.Deal, set.Options.Suits); err != nil {
			return Set{}, textfile.Locate(0, i+1, err)
		}
	}
	if len(set.Cases) == 0 {
		return Set{}, layout.ErrNoDeals
	}
	_, _, cards := set.Cards()
	return set, r.count(len(set.Cases), cards)
}

// count adds cases to the input's sum, and reports a limit that it then passes.
func (r *reader) count(cases, cards int) error {
	if r.cases += cases; r.cases > war.MaxCases {
		return layout.ErrTooManyCases
	}
	if r.cards += cards; r.cards > war.MaxSetCards {
		return layout.ErrSetTooLarge
	}
	return nil
}

var (
	numpyArray  = regexp.MustCompile(`^\s*\[\[+\s*\d+\.?\s+\d`)
	pythonValue = regexp.MustCompile(`^[\s\[]*(\[\s*\(\s*[\[(]|\{\s*')`)
)

// explain adds to a fault what may have led to it further up in the file.
func explain(err error, src *textfile.Source) error {
	switch title := src.Title; {
	case err == nil || errors.Is(err, war.ErrTooLarge):
	case numpyArray.Match(src.Head):
		return fmt.Errorf("%w JSON: this is an array as NumPy prints it; write it with savetxt, or tolist and json.dump", textfile.ErrMalformed)
	case pythonValue.Match(src.Head):
		return fmt.Errorf("%w JSON: this is Python's notation, with tuples or single quotes; write it with json.dump", textfile.ErrMalformed)
	case title.Line > 0 && (errors.Is(err, layout.ErrOneDeck) || errors.Is(err, layout.ErrNoSecondDeck)):
		return fmt.Errorf("%w (line %d was taken for a title)", err, title.Line)
	}
	return err
}
