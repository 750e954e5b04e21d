// Package solutions reads and writes files of solutions, finds the case that each
// solution is for, and verifies them. It touches only the files that it is given.
package solutions

import (
	"cmp"
	"errors"
	"io"
	"iter"
	"strings"
	"unicode/utf8"

	"warpath/internal/deals"
	"warpath/internal/fileset"
	"warpath/internal/job"
	"warpath/internal/textfile"
)

// MaxBytes limits the files of solutions in one input, together and after decompression.
const MaxBytes = 1 << 30

// Read yields the Number and Moves of the solutions in files of any format. Of the cases it uses
// Name and File. It replays nothing, and leaves out the cases that a file skips. A file that is
// named after one of the test set's, as 1.out is after 1.in, is for that file's cases, and counts
// them from 1. A case comes once for each file that has it.
//
// An error with a Number beside it is about that case's moves, and the sequence goes on. Any other
// is its last item: a *textfile.Error if the fault is in the content. The sequence can be used once.
func Read(files []fileset.File, cases []job.NamedDeal) iter.Seq2[job.Solution, error] {
	return func(yield func(job.Solution, error) bool) {
		set, err := fileset.Open(files)
		if err != nil {
			yield(job.Solution{}, err)
			return
		}
		defer set.Close()
		files := set.Answers()
		r := newReader(cases, len(files) == 1)
		for _, file := range files {
			entries, err := r.read(file)
			if err != nil {
				yield(job.Solution{}, err)
				return
			}
			for _, e := range entries {
				fault := textfile.Locate(e.line, e.Number, e.Fault)
				if file.InFolder {
					fault = textfile.InFile(file.Name, fault)
				}
				if (fault != nil || e.Moves.Len() > 0) && !yield(job.Solution{Number: e.Number, Moves: e.Moves}, fault) {
					return
				}
			}
		}
	}
}

// reader finds the cases that each file of an input is for.
type reader struct {
	input textfile.Input
	cases []job.NamedDeal
	whole scope
	parts map[string]deals.Part // by the names of their files
	stems map[string]deals.Part // by the stems of those names; one that several share has no cases
	only  bool                  // there is just one file
}

func newReader(cases []job.NamedDeal, only bool) *reader {
	r := &reader{input: textfile.Input{Limit: MaxBytes}, cases: cases, parts: map[string]deals.Part{}, stems: map[string]deals.Part{}, only: only}
	r.whole = newScope(cases, deals.Part{Cases: len(cases)})
	for name, number := range r.whole.numberOf { // a file may also be named after the one case that it is for
		if number != 0 {
			r.parts[name] = deals.Part{First: number - 1, Cases: 1}
		}
	}
	for _, part := range deals.Parts(cases) {
		stem := fileset.Stem(part.File)
		r.parts[part.File] = part
		if _, taken := r.stems[stem]; taken {
			part.Cases = 0
		}
		r.stems[stem] = part
	}
	return r
}

func (r *reader) read(from fileset.File) (entries []Entry, err error) {
	err = from.Read(func(content io.Reader) error {
		f, err := parse(r.input.Open(content))
		if err == nil {
			entries, err = r.match(from.Name, f)
		}
		return err
	})
	return entries, err
}

// match takes a file for the cases that its name points to, or else for the whole test set.
func (r *reader) match(name string, f *file) ([]Entry, error) {
	if r.whole.misfit(f.entries) == nil {
		return r.whole.match(f)
	}
	var fault error
	name = fileset.CleanName(name)
	if part := cmp.Or(findPart(r.parts, name), findPart(r.stems, fileset.Stem(name))); part.Cases > 0 {
		entries, err := newScope(r.cases, part).match(f)
		if fault = err; err == nil {
			return entries, nil
		}
	}
	// Among several files, one with a few numbered solutions is more likely for a file that the test set lacks.
	if r.only || r.cases[0].File == "" || len(f.entries) == len(r.cases) {
		entries, err := r.whole.match(f)
		if err == nil || fault == nil {
			return entries, err
		}
	}
	return nil, cmp.Or(fault, textfile.Locate(0, 0, errors.New("no case came from a file of this name")))
}

// findPart returns the part whose file is the longest end of a path, or one with no cases.
func findPart(parts map[string]deals.Part, name string) deals.Part {
	name = name[max(0, len(name)-1-utf8.UTFMax*job.MaxName):] // no longer end can match
	for more := true; more; _, name, more = strings.Cut(name, "/") {
		if part, found := parts[name]; found && name != "" {
			return part
		}
	}
	return deals.Part{}
}
