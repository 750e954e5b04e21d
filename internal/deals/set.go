package deals

import (
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"warpath/internal/fileset"
	"warpath/internal/job"
	"warpath/internal/textfile"
	"warpath/internal/war"
)

// Set is a test set as it was read: at least one case, each valid, and all within the limits.
type Set struct {
	Cases   []job.NamedDeal
	Layouts []Layout // each that a file has, the first file's first
	Files   int      // 0 for a file that is alone, whose cases keep their own names
	Skipped []Skipped
	Options job.Options // those that were given, and where none was, a JSON file's
}

// Skipped is a title or a header that was passed over.
type Skipped struct {
	File string `json:"file,omitempty"` // empty for a file that is alone
	Line int    `json:"line"`
	Text string `json:"text"` // its start, if it is long
}

// Read reads files as one test set, in the given layout or each in its own. Of the
// options it uses Suits. A fault in the input is a *Error.
func Read(files []fileset.File, layout Layout, given job.Options) (Set, error) {
	set, reader := Set{Options: given}, Reader{Layout: layout, Suits: given.Suits}
	var parts []Part
	err := fileset.Walk(files, func(name string, alone bool, content io.Reader) error {
		file, err := reader.ReadSet(content)
		if err == nil && file.Generate != nil {
			file.Cases, err = generate(file.Generate, &reader)
		}
		if err != nil {
			return err
		}
		if err := set.takeOptions(file, given, alone); err != nil {
			return &textfile.Error{Err: err}
		}
		if alone {
			name = ""
		} else {
			parts = append(parts, Part{File: name, First: len(set.Cases), Cases: len(file.Cases)})
		}
		if title := file.Skipped; title.Line > 0 {
			text := job.NameOfFile(strings.Trim(title.Text, " \t"))
			set.Skipped = append(set.Skipped, Skipped{File: strings.ToValidUTF8(name, "\uFFFD"), Line: title.Line, Text: text})
		}
		if !slices.Contains(set.Layouts, file.Layout) {
			set.Layouts = append(set.Layouts, file.Layout)
		}
		set.Cases = append(set.Cases, file.Cases...)
		return nil
	})
	if set.Files = len(parts); err == nil && set.Files > 0 {
		err = nameCases(set.Cases, parts)
	}
	if err != nil {
		return Set{}, err
	}
	return set, nil
}

// takeOptions adds a file's job options. One of several files has no say in the job
// but for its suits, which must be those of the files before it.
func (s *Set) takeOptions(file Content, given job.Options, alone bool) error {
	for _, field := range file.Fields {
		if err := given.Fill(field.Name, field.Value); err != nil {
			return err
		}
		if !alone && field.Name != "name" && field.Name != "suits" {
			return fmt.Errorf("%s is an option of the whole job, so one of its files cannot give it", field.Name)
		}
	}
	switch {
	case given.Suits != "" && file.Generate != nil:
		return errors.New("generate deals numbers, so it takes no suits")
	case alone:
		s.Options = given
	case len(s.Cases) > 0 && given.Suits != s.Options.Suits:
		return errors.New("its suits are not those of the files before it")
	default:
		s.Options.Suits = given.Suits
	}
	return nil
}

// Deals lists the deals in the order of the cases.
func (s Set) Deals() []war.Deal {
	deals := make([]war.Deal, len(s.Cases))
	for i, c := range s.Cases {
		deals[i] = c.Deal
	}
	return deals
}

// Names lists the names in the order of the cases.
func (s Set) Names() []string {
	names := make([]string, len(s.Cases))
	for i, c := range s.Cases {
		names[i] = c.Name
	}
	return names
}

// Cards returns the least and the most cards in a case, and their sum over all cases.
func (s Set) Cards() (least, most, sum int) {
	least = war.MaxCards
	for _, c := range s.Cases {
		least, most, sum = min(least, c.Deal.Size()), max(most, c.Deal.Size()), sum+c.Deal.Size()
	}
	return least, most, sum
}
