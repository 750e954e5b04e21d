package solutions

import (
	"errors"
	"fmt"
	"io"
	"iter"
	"strings"
	"unicode/utf8"

	"warpath/internal/deals"
	"warpath/internal/fileset"
	"warpath/internal/job"
	"warpath/internal/textfile"
)

var (
	errNoPart = &textfile.Error{Err: errors.New("no case came from a file of this name")}
)

// Read yields the solutions in files, for the cases with these names, as
// Reader.ReadSolutions does for one. A file of a folder, of a zip or of several is
// for the cases that came from a file of its name, and counts them from 1. If it is
// the only one and no case came from it, it is for the whole test set.
func Read(files []fileset.File, cases []job.NamedDeal) iter.Seq2[job.Solution, error] {
	return func(yield func(job.Solution, error) bool) {
		names := deals.Set{Cases: cases}.Names()
		parts, whole := map[string]deals.Part{}, deals.Part{Cases: len(names)}
		for _, part := range deals.Parts(cases) {
			parts[part.File] = part
		}
		var reader Reader
		read, unmatched := map[string]bool{}, error(nil)
		err := fileset.Walk(files, func(name string, alone bool, content io.Reader) error {
			part, found := findPart(parts, fileset.CleanName(name))
			switch {
			case unmatched != nil:
				return unmatched
			case alone:
				part = whole
			case !found && (len(read) > 0 || len(files) > 1):
				return errNoPart
			case !found:
				part, unmatched = whole, fileset.InFile(name, errNoPart)
			case read[part.File]:
				return &textfile.Error{Err: errors.New("another file is for the same cases")}
			}
			read[part.File] = true
			for solution, err := range reader.ReadSolutions(content, names[part.First:][:part.Cases]) {
				if solution.Number == 0 && unmatched != nil {
					return fmt.Errorf("%w, and it is not for the whole test set: %w", unmatched, err)
				} else if solution.Number == 0 {
					return err
				}
				solution.Number += part.First
				if fault, wrong := errors.AsType[*textfile.Error](err); wrong && !alone {
					fault.File, fault.Case = textfile.Printable(name), solution.Number
				}
				if !yield(solution, err) {
					return errStopped
				}
			}
			return nil
		})
		if err != nil && !errors.Is(err, errStopped) {
			yield(job.Solution{}, err)
		}
	}
}

// findPart returns the part whose file is the longest end of a path.
func findPart(parts map[string]deals.Part, name string) (deals.Part, bool) {
	name = name[max(0, len(name)-1-utf8.UTFMax*job.MaxName):] // no longer end can match
	for more := true; more; _, name, more = strings.Cut(name, "/") {
		if part, found := parts[name]; found {
			return part, true
		}
	}
	return deals.Part{}, false
}
