package deals

import (
	"errors"
	"fmt"
	"io"
	"path"

	"warpath/internal/deals/layout"
	"warpath/internal/fileset"
	"warpath/internal/job"
	"warpath/internal/textfile"
)

// Read reads files as one test set, in the given layout or each in its own. Of the
// options it uses Suits. A fault in the input is a *textfile.Error.
func Read(files []fileset.File, named Layout, given job.Options) (Set, error) {
	p, err := Open(files)
	if err != nil {
		return Set{}, err
	}
	defer p.Close()
	return p.Read(named, given)
}

// Package is the files of a test set, picked from among a contest's answers, statements and the like.
type Package struct {
	Files   []fileset.File // those of deals, with zips opened, in the order of their cases
	LeftOut []string       // the names of the others
	Close   func()         // lets go of the files

	folder string
}

// Open finds the files of a test set. Close the package after use.
func Open(files []fileset.File) (*Package, error) {
	set, err := fileset.Open(files)
	if err != nil {
		return nil, err
	}
	p := &Package{Close: set.Close}
	if p.Files, p.LeftOut = set.Inputs(); p.Files == nil {
		p.Close()
		return nil, &textfile.Error{Err: fmt.Errorf("%w; the files, such as %s, seem to hold solutions or other things",
			layout.ErrNoDeals, textfile.Printable(p.LeftOut[0]))}
	}
	if _, shared := fileset.Relative(set.Files); shared != "" && !fileset.Alone(set.Files) {
		p.folder = job.NameOfFile(path.Base(shared))
	}
	return p, nil
}

// Read is the function Read for files that are open.
func (p *Package) Read(named Layout, given job.Options) (Set, error) {
	r := reader{layout: named, given: given, input: textfile.Input{Limit: MaxBytes}}
	r.set = Set{Options: given, LeftOut: p.LeftOut, Folder: p.folder}
	names, _ := fileset.Relative(p.Files)
	for i, file := range p.Files {
		err := file.Read(func(content io.Reader) error {
			if i > 0 && names[i] == names[i-1] && names[i] != "" {
				return &textfile.Error{Err: errors.New("this name comes twice, and each file needs its own")}
			}
			return textfile.Locate(0, 0, r.add(file, names[i], content))
		})
		if err != nil {
			return Set{}, err
		}
	}
	return r.set, nil
}
