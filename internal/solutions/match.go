package solutions

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"warpath/internal/deals"
	"warpath/internal/job"
	"warpath/internal/textfile"
)

// scope is the cases that a file may be for: all of a test set's, or those of one of its files.
type scope struct {
	deals.Part
	numberOf map[string]int // by name, counted from 1 within the scope; 0 if several cases have it
}

func newScope(cases []job.NamedDeal, part deals.Part) scope {
	s := scope{part, map[string]int{"": 0}}
	for i, c := range cases[part.First:][:part.Cases] {
		if _, taken := s.numberOf[c.Name]; taken {
			s.numberOf[c.Name] = 0
		} else {
			s.numberOf[c.Name] = i + 1
		}
	}
	return s
}

// match returns a file's entries, each with the number of its case in the whole test set.
// They go by their names if all fit, else by their numbers if they have any, else by their places.
func (s scope) match(f *file) ([]Entry, error) {
	if e := f.entries; len(e) > 1 && f.firstAsLength > 1 && f.firstAsLength == e[1].Moves.Len() && (len(e) != s.Cases || e[0].Fault != nil) {
		return nil, textfile.Locate(e[0].line, 0,
			errors.New("each solution seems to have its length on the line above it; a line should hold just the moves of one case"))
	}
	entries, misfit := slices.Clone(f.entries), s.misfit(f.entries)
	lineOf := map[int]int{}
	for i, e := range entries {
		switch {
		case misfit == nil:
			e.Number = s.numberOf[e.Name]
		case e.Number != 0:
			if named := s.numberOf[e.Name]; named != 0 && named != e.Number {
				return nil, textfile.Locate(e.line, 0, fmt.Errorf("%s is case %d and not case %d, so the numbers seem to be another test set's; and %s",
					textfile.Quote(e.Name), named, e.Number, notByName(*misfit)))
			}
		case len(entries) != s.Cases:
			return nil, cmp.Or(f.alien, s.wrongCount(f, *misfit))
		default:
			e.Number = e.Place
		}
		if e.Number > s.Cases {
			return nil, textfile.Locate(e.line, 0, fmt.Errorf("there is no case %d; the cases are numbered from 1 to %d", e.Number, s.Cases))
		} else if line := lineOf[e.Number]; line != 0 {
			return nil, textfile.Locate(e.line, 0, fmt.Errorf("case %d was given already, on line %d", e.Number, line))
		}
		lineOf[e.Number], entries[i].Number = e.line, s.First+e.Number
	}
	return entries, nil
}

// misfit returns the first entry whose name is repeated or is not that of one case, or nil.
func (s scope) misfit(entries []Entry) *Entry {
	seen := map[int]bool{0: true}
	for _, e := range entries {
		if seen[s.numberOf[e.Name]] {
			return &e
		}
		seen[s.numberOf[e.Name]] = true
	}
	return nil
}

// wrongCount is the fault of a file that can only go by place, and has too few or too many entries.
func (s scope) wrongCount(f *file, misfit Entry) error {
	advice := "put - on the line of a case that has none"
	switch {
	case misfit.Name != "":
		advice = notByName(misfit)
	case len(f.entries) > s.Cases:
		advice = "a line should hold the moves of one case, and nothing else"
	case f.src.Line == 1:
		advice += "; " + textfile.CurlAdvice
	}
	return &textfile.Error{Err: fmt.Errorf("%s for %s; %s", textfile.Count(len(f.entries), "solution"), textfile.Count(s.Cases, "case"), advice)}
}

func notByName(misfit Entry) string {
	return fmt.Sprintf("they cannot go by name, since %s on line %d is repeated or is no case's", textfile.Quote(misfit.Name), misfit.line)
}
