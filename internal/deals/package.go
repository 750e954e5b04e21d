package deals

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"path"
	"slices"
	"strings"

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

// ReadEach reads each of Files as a test set of its own. A JSON file may give its job's options.
// A set that gets no name from those or from the given ones is named after its file.
func (p *Package) ReadEach(named Layout, given job.Options) ([]Set, error) {
	each, err := p.read(named, given, true)
	for i, set := range each {
		each[i].Options.Name = cmp.Or(set.Options.Name, set.Cases[0].File)
	}
	return each, err
}

// Read is the function Read for files that are open.
func (p *Package) Read(named Layout, given job.Options) (Set, error) {
	each, err := p.read(named, given, false)
	if err != nil {
		return Set{}, err
	}
	whole := each[0]
	whole.LeftOut, whole.Folder = p.LeftOut, p.folder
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
func (p *Package) read(named Layout, given job.Options, ownJobs bool) ([]Set, error) {
	r := reader{layout: named, given: given, input: textfile.Input{Limit: MaxBytes}}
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
