package save

import (
	"cmp"
	"errors"
	"io"
	"io/fs"
	"os"
	"slices"

	"warpath/internal/deals"
	"warpath/internal/fileset"
	"warpath/internal/job"
	"warpath/internal/safefile"
	"warpath/internal/solutions"
	"warpath/internal/textfile"
	"warpath/internal/war"
)

// file is a place, and what is known of its content.
type file struct {
	place
	seen    fs.FileInfo    // as it was when last read or written; nil if it was not there
	written []job.Standing // its cases as they were written; nil if the content is another's
	strange bool           // it holds games that fit no case
}

// read takes in the games that a file holds, unless it has not changed.
func (o *Output) read(f *file) error {
	info, err := os.Stat(f.path)
	switch {
	case err != nil || !info.Mode().IsRegular(): // writing it will say what is wrong
		*f = file{place: f.place}
		return nil //nolint:nilerr // nothing is there to lose
	case f.seen != nil && os.SameFile(info, f.seen) && info.Size() == f.seen.Size() && info.ModTime().Equal(f.seen.ModTime()):
		return nil
	}
	*f = file{place: f.place}
	if !o.Force {
		held, err := readEntries(f.path)
		if textfile.Is[*textfile.Error](err) {
			return f.refuse("it holds something other than solutions; name another file, or give --force to replace it")
		}
		for name, entries := range held {
			err = cmp.Or(err, o.takeIn(f, name, entries))
		}
		if err != nil {
			return err
		}
	}
	f.seen = info
	return nil
}

// readEntries reads a file of solutions, or by their names the files in a zip of them. It leaves out
// unsolved cases. The error is a *textfile.Error if there is anything else, and the rest is still read.
func readEntries(path string) (map[string][]solutions.Entry, error) {
	set, err := fileset.Open([]fileset.File{{Open: func() (io.ReadCloser, error) { return os.Open(path) }}})
	if err != nil {
		return nil, err
	}
	defer set.Close()
	if set.HidesFiles() {
		err = &textfile.Error{Err: errors.New("the zip has hidden files")}
	}
	held := map[string][]solutions.Entry{}
	for _, file := range set.Files {
		err = cmp.Or(err, file.Read(func(content io.Reader) error {
			entries, err := solutions.Entries(content)
			if entries = slices.DeleteFunc(entries, isUnsolved); len(entries) > 0 {
				held[file.Name] = append(held[file.Name], entries...)
			}
			return err
		}))
	}
	return held, err
}

// takeIn keeps each old game that solves the case of its number, or else of its name.
func (o *Output) takeIn(f *file, name string, entries []solutions.Entry) error {
	all, err := o.deals()
	if err != nil {
		return err
	}
	part := f.span()
	if i := slices.IndexFunc(f.parts, func(p deals.Part) bool { return p.File == name }); i >= 0 {
		part = f.parts[i]
	}
	byName := map[string]int{}
	for i, c := range o.cases[part.First:][:part.Cases] {
		byName[c.Name] = i + 1
	}
	delete(byName, "")
	for _, entry := range entries {
		fits := slices.ContainsFunc([]int{cmp.Or(entry.Number, entry.Place), byName[entry.Name]}, func(number int) bool {
			return number >= 1 && number <= part.Cases && o.offer(part.First+number-1, all, entry)
		})
		f.strange = f.strange || !fits
	}
	return nil
}

func isUnsolved(entry solutions.Entry) bool { return entry.Moves.Len() == 0 && entry.Fault == nil }

// offer reports whether an old game solves case i under any numbering, and keeps it if it is the shortest.
func (o *Output) offer(i int, all []war.Deal, entry solutions.Entry) bool {
	for _, zero := range append([]war.Zero{o.Zero}, war.Zeros()...) {
		if moves, err := zero.Import(all[i], entry.Moves); err == nil {
			if moves.Beats(o.old[i].Moves) {
				o.old[i] = job.Solution{Number: i + 1, Moves: moves, FoundBy: cmp.Or(entry.FoundBy, job.FromImport)}
			}
			return true
		}
	}
	return false
}

// span is all the cases of a file, as one part.
func (p place) span() deals.Part {
	first, last := p.parts[0], p.parts[len(p.parts)-1]
	return deals.Part{First: first.First, Cases: last.First + last.Cases - first.First}
}

// update puts the shorter old games of a file among the games, and writes it if that changes it.
func (o *Output) update(f *file, games []job.Solution) (kept int, err error) {
	defer safefile.Lock(f.path)()
	if err := o.read(f); err != nil {
		return 0, err
	}
	span, loses := f.span(), f.strange
	standings := make([]job.Standing, span.Cases)
	for i := range standings {
		game, old := &games[span.First+i], o.old[span.First+i]
		switch {
		case o.Own:
			loses = loses || old.Moves.Beats(game.Moves)
		case old.Moves.Beats(game.Moves):
			all, _ := o.deals() // which worked when the old game was read
			*game = job.Solution{Name: game.Name, FoundBy: old.FoundBy, LowerBound: game.LowerBound}
			if game.Moves, err = o.Zero.Export(all[span.First+i], old.Moves); err != nil {
				return 0, err
			}
			kept++
		case o.resumed && old.Moves.Len() > 0 && old.Moves.Len() == game.Moves.Len():
			kept++
		}
		standings[i] = job.Standing{Length: game.Moves.Len(), LowerBound: game.LowerBound}
	}
	if slices.Equal(standings, f.written) {
		return kept, nil
	}
	if loses && f.written == nil && f.seen != nil {
		backup, err := safefile.Backup(f.path)
		if err != nil {
			return kept, err
		}
		o.Note(textfile.Printable(f.path) + " held games that are not in the new file, so the old one stays as " + textfile.Printable(backup) + ".")
	}
	if err := f.write(func(w io.Writer, part deals.Part) error { return o.encode(w, games[part.First:][:part.Cases]) }); err != nil {
		return kept, err
	}
	f.written = standings
	f.seen, err = os.Stat(f.path)
	return kept, err
}
