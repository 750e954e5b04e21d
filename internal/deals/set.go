package deals

import (
	"errors"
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
// options it uses Suits. A fault in the input is a *textfile.Error.
func Read(files []fileset.File, layout Layout, given job.Options) (Set, error) {
	p, err := Open(files)
	if err != nil {
		return Set{}, err
	}
	defer p.Close()
	return p.Read(layout, given)
}

// Package is the files of a test set, with its zips opened.
type Package struct {
	Files []fileset.File // in the order of their cases

	Close func() // lets go of the files
}

// Open finds the files of a test set.
func Open(files []fileset.File) (*Package, error) {
	set, err := fileset.Open(files)
	if err != nil {
		return nil, err
	}
	return &Package{Files: set.Files, Close: set.Close}, nil
}

// Read is the function Read for files that are open.
func (p *Package) Read(layout Layout, given job.Options) (Set, error) {
	each, err := p.read(layout, given, false)
	if err != nil {
		return Set{}, err
	}
	whole := each[0]
	if whole.Files > 0 {
		whole.Options.Name = given.Name
	}
	for i, set := range each[1:] {
		if set.Options.Suits != whole.Options.Suits {
			return Set{}, &textfile.Error{File: textfile.Printable(p.Files[i+1].Name), Err: errors.New("its suits are not those of the files before it")}
		}
		if !slices.Contains(whole.Layouts, set.Layouts[0]) {
			whole.Layouts = append(whole.Layouts, set.Layouts[0])
		}
		whole.Cases, whole.Skipped, whole.Files = append(whole.Cases, set.Cases...), append(whole.Skipped, set.Skipped...), whole.Files+1
	}
	return whole, nil
}

// read reads each file as a test set, within limits that hold for all of them together.
// Unless each is for a job of its own, one of several has no say in the job but for its suits.
func (p *Package) read(layout Layout, given job.Options, ownJobs bool) ([]Set, error) {
	r := reader{layout: layout, given: given, input: textfile.Input{Limit: MaxBytes}}
	names, _ := fileset.Relative(p.Files)
	each := make([]Set, len(p.Files))
	for i, file := range p.Files {
		err := file.Read(func(content io.Reader) (err error) {
			if each[i], err = r.read(content, ownJobs || !file.InFolder); err != nil || !file.InFolder {
				return textfile.Locate(0, 0, err)
			}
			if i > 0 && names[i] == names[i-1] && names[i] != "" {
				return &textfile.Error{Err: errors.New("this name comes twice, and each file needs its own")}
			}
			if each[i].Files = 1; len(each[i].Skipped) > 0 {
				each[i].Skipped[0].File = strings.ToValidUTF8(file.Name, "\uFFFD")
			}
			return textfile.Locate(0, 0, nameCases(each[i].Cases, names[i]))
		})
		if err != nil {
			return nil, err
		}
	}
	return each, nil
}

// Deals lists the deals in the order of the cases.
func (s Set) Deals() []war.Deal {
	deals := make([]war.Deal, len(s.Cases))
	for i, c := range s.Cases {
		deals[i] = c.Deal
	}
	return deals
}

// Cards returns the least and the most cards in a case, and their sum over all cases.
func (s Set) Cards() (least, most, sum int) {
	least = war.MaxCards
	for _, c := range s.Cases {
		least, most, sum = min(least, c.Deal.Size()), max(most, c.Deal.Size()), sum+c.Deal.Size()
	}
	return least, most, sum
}
