// Package save writes solutions to standard output, a file, a folder or a zip, and
// never loses a game that was there before. It may touch only those files, their
// backups, and one file elsewhere if they cannot be written.
//
// What happens to a file depends on what it holds:
//
//	nothing, or it is a device    it is written
//	games of these deals          each case keeps the shorter game
//	games that fit no deal        the same, and the old file stays as FILE~
//	anything else                 it is refused
//
// An old game counts only after a replay. A file is read again if something else has
// changed it, so two runs may share one.
package save

import (
	"cmp"
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"warpath/internal/job"
	"warpath/internal/safefile"
	"warpath/internal/solutions"
	"warpath/internal/war"
)

// Target is where a command's output goes.
type Target struct {
	Path   string // empty or - for Stdout; a folder if it ends in a slash; a zip if in .zip
	Stdout func() io.Writer
	Force  bool          // take no notice of what a file holds
	Inputs []fs.FileInfo // the files that are never replaced
}

// Options say where and how to write solutions.
type Options struct {
	*Target
	Format  solutions.Format
	Zero    war.Zero
	Records bool // write who set each game, and when

	// Own is for a run that is to be compared with others. Its own games are written,
	// and a file with a shorter one stays as FILE~.
	Own bool

	Name string       // of the file in a folder or a zip, for a test set that is a single file
	Note func(string) // is told what the user should know
}

// Output is the place of one test set's solutions. It is not safe for concurrent use.
type Output struct {
	Options
	cases []job.NamedDeal
	deals func() ([]war.Deal, error)
	files []*file // none for a stream

	old     []job.Solution // by case: the shortest game that a file has held
	resumed bool           // the run started from those
	spare   string         // the name of the file to write if the output cannot be
}

// Open reads what the output holds, and reports before any long work why it could not
// be written. Of the cases it uses the names and files. It asks for their deals only
// if there are old games to replay.
func Open(options Options, cases []job.NamedDeal, deals func() ([]war.Deal, error)) (*Output, error) {
	o := &Output{Options: options, cases: cases, deals: sync.OnceValues(deals), old: make([]job.Solution, len(cases))}
	o.spare = fmt.Sprintf("warpath-solutions-%.8s.%s", rand.Text(), strings.Replace(string(o.Format), "text", "txt", 1))
	places, err := o.places(cases, o.Name, "solutions.txt")
	if err != nil {
		return nil, err
	}
	for _, place := range places {
		o.files = append(o.files, &file{place: place})
		if err := o.read(o.files[len(o.files)-1]); err != nil {
			return nil, err
		}
	}
	return o, prepare(places)
}

// Resume returns for each case the old game that a search may start from, or none, numbered by war.ZeroHigh.
func (o *Output) Resume() []job.Solution {
	if o.Own {
		return make([]job.Solution, len(o.old))
	}
	o.resumed = true
	return slices.Clone(o.old)
}

// Repeats reports whether Save may be called again, which a stream does not allow.
func (o *Output) Repeats() bool { return len(o.files) > 0 }

// Uses reports whether the solutions go to the file at path.
func (o *Output) Uses(path string) bool {
	return slices.ContainsFunc(o.files, func(f *file) bool { return safefile.Same(f.path, path) })
}

// Save writes a game, or none, for every case in order, with moves numbered by Zero.
// It returns how many of the old games it kept in their place. If the output cannot be
// written, the games go to another file, which the error names. Save changes the list of games.
func (o *Output) Save(games []job.Solution) (kept int, err error) {
	if len(games) != len(o.cases) {
		return 0, fmt.Errorf("there are %d solutions for %d cases", len(games), len(o.cases))
	}
	for i := range games {
		games[i].Name = o.cases[i].Name
	}
	if !o.Repeats() {
		err = o.stream(func(w io.Writer) error { return o.encode(w, games) })
	}
	for _, f := range o.files {
		n, failure := o.update(f, games)
		kept, err = kept+n, cmp.Or(err, failure)
	}
	if err != nil {
		return kept, o.rescue(games, err)
	}
	return kept, nil
}

// encode numbers the games from 1, so that each file of a folder verifies against its own input.
func (o *Output) encode(w io.Writer, games []job.Solution) error {
	writer := solutions.NewWriter(w, o.Format)
	if o.Records {
		writer = solutions.NewRecordWriter(w, o.Format)
	}
	for i := range games {
		games[i].Number = i + 1
	}
	return writer.WriteAll(games)
}

// rescue writes all the games to a new file in the working folder, or else the temporary one.
func (o *Output) rescue(games []job.Solution, cause error) error {
	for _, folder := range []string{".", os.TempDir()} {
		path, err := filepath.Abs(filepath.Join(folder, o.spare))
		if err == nil && safefile.Write(path, 0o600, func(w io.Writer) error { return o.encode(w, games) }) == nil {
			return errors.New(cause.Error() + "; the solutions are in " + path + " instead")
		}
	}
	return cause
}
