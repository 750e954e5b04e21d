package save

import (
	"bytes"
	"io"
	"os"
	"slices"

	"warpath/internal/deals"
	"warpath/internal/job"
	"warpath/internal/solutions"
)

// Check reports, before any long work, why Write would refuse the target.
func (t Target) Check() error {
	if t.IsStream() {
		return nil
	}
	if t.isZip() {
		return place{path: t.Path}.refuse("only deals and solutions go into a zip; name another file")
	}
	return t.check([]place{{path: t.Path}})
}

// Write is for output that is not solutions. It replaces any file but an input, or one that holds games.
func (t Target) Write(write func(io.Writer) error) error {
	if err := t.Check(); err != nil {
		return err
	}
	return t.stream(write)
}

// WriteDeals is Write for a test set. A folder or a zip gets it in its files, or as one file of that name.
func (t Target) WriteDeals(cases []job.NamedDeal, name string, layout deals.Layout) error {
	encode := func(w io.Writer, part deals.Part) error {
		return deals.NewWriter(w, layout, part.Cases).WriteAll(cases[part.First:][:part.Cases])
	}
	if t.IsStream() {
		return t.stream(func(w io.Writer) error { return encode(w, deals.Part{Cases: len(cases)}) })
	}
	places, err := t.places(cases, name, "deals.txt")
	if err != nil {
		return err
	}
	// The names in a folder are a server's choice, so they may replace only what is the same already.
	for _, p := range places {
		if p.folder != "" && !t.Force && p.differs(encode) {
			return p.refuse("it holds something else; name another folder, or give --force to replace it")
		}
	}
	if err := t.check(places); err != nil {
		return err
	}
	for _, p := range places {
		if err := p.write(encode); err != nil {
			return err
		}
	}
	return nil
}

// differs reports whether the file is there, and holds other than what encode would write.
func (p place) differs(encode func(io.Writer, deals.Part) error) bool {
	if info, err := os.Stat(p.path); err != nil || !info.Mode().IsRegular() {
		return false
	}
	var want bytes.Buffer
	old, err := os.ReadFile(p.path)
	return err != nil || encode(&want, p.parts[0]) != nil || !bytes.Equal(old, want.Bytes())
}

func (t Target) check(places []place) error {
	if err := t.refuseInputs(places); err != nil {
		return err
	}
	for _, p := range places {
		if !t.Force && holdsGames(p.path) {
			return p.refuse("it holds solutions; name another file, or give --force to replace it")
		}
	}
	return prepare(places)
}

// holdsGames also finds games in a damaged file, or in a zip with other files.
func holdsGames(path string) bool {
	const longerThanADeck = 32 // whose cards, such as 10 11 100, would pass for moves
	if info, err := os.Stat(path); err != nil || !info.Mode().IsRegular() {
		return false
	}
	held, err := readEntries(path)
	for _, entries := range held {
		if err == nil || slices.ContainsFunc(entries, func(e solutions.Entry) bool { return e.Moves.Len() >= longerThanADeck }) {
			return true
		}
	}
	return false
}
