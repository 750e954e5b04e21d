package solutions

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"regexp"
	"strconv"
	"strings"

	"warpath/internal/job"
	"warpath/internal/textfile"
	"warpath/internal/war"
)

// Entry is what a file says about one case, in any format.
type Entry struct {
	Place   int // in the file, from 1
	Number  int // 0 if the file gives none
	Name    string
	Moves   war.Moves // none for a case that the file skips
	FoundBy string
	Fault   error // why the moves could not be read

	line int
}

// fields is an entry as the file has it. A field that it lacks is empty.
type fields struct{ number, name, length, moves, foundBy string }

// file is a file of solutions that is being read.
type file struct {
	src     *textfile.Source
	entries []Entry
	alien   error // the first entry that is no solution at all
	unsure  bool  // the file may hold something else, such as deals

	firstAsLength int // the first line of text as a number, or 0
}

// Entries reads a file of solutions without regard to any test set. An empty file has none.
// The error is a *textfile.Error unless the file surely holds solutions and nothing else.
// What could be read comes back even then.
func Entries(r io.Reader) ([]Entry, error) {
	src := (&textfile.Input{Limit: MaxBytes}).Open(r)
	f, err := parse(src)
	switch {
	case errors.Is(err, errNoSolutions) && !src.Remarks:
		return nil, nil
	case err != nil || f.alien != nil:
		return f.entries, cmp.Or(err, f.alien)
	case f.unsure:
		return f.entries, &textfile.Error{Err: errors.New("this is not a file of solutions")}
	}
	return f.entries, nil
}

var errNoSolutions = errors.New("no solutions found")

// parse reads a file in the format that it has. It replays nothing.
func parse(src *textfile.Source) (*file, error) {
	f := &file{src: src}
	var err error
	switch {
	case src.Start(startsJSON, isContent):
		err = f.readJSON()
		err = textfile.Locate(src.Line, 0, err)
	case len(src.Text) == 0:
		err = errNoSolutions
	case textfile.FindSeparator(src.Text, textfile.ColumnMoves) != 0:
		err = f.readCSV()
	case !textfile.IsText(src.Text):
		err = textfile.ErrNotText
	default:
		err = f.readText()
	}
	return f, textfile.Locate(0, 0, cmp.Or(src.Err, err))
}

var startsWithDigit = regexp.MustCompile(`^[\s,;|"'=\[(]*(\d|-?$)`)

// add keeps an entry. Moves that cannot be read are a fault of their case, and not of the file.
func (f *file) add(line int, given fields) (err error) {
	// A name is cut to what a case may have, so that a file of long ones takes little memory.
	e := Entry{Place: len(f.entries) + 1, Name: job.NameOfFile(given.name), FoundBy: job.NameOfFile(given.foundBy), line: line}
	if e.Moves, e.Fault = parseMoves(given.moves, given.length); e.Fault != nil && f.alien == nil && !startsWithDigit.MatchString(given.moves) {
		f.alien = textfile.Locate(line, 0, fmt.Errorf("%s is not a solution", textfile.Quote(given.moves)))
	}
	if given.number != "" {
		if e.Number, err = textfile.WholeNumber("number", given.number); err == nil && e.Number == 0 {
			err = errors.New("there is no case 0; the cases are numbered from 1")
		}
	}
	switch {
	case errors.Is(e.Fault, war.ErrTooLarge):
		err = e.Fault
	case e.Place > war.MaxCases:
		err = fmt.Errorf("%w: a file may have %d solutions", war.ErrTooLarge, war.MaxCases)
	case err == nil && e.Place > 1 && (e.Number == 0) != (f.entries[0].Number == 0):
		err = errors.New("some solutions have a number and some do not")
	}
	f.entries = append(f.entries, e)
	return textfile.Locate(line, 0, err)
}

var (
	caseLabel = regexp.MustCompile(`^[\s"]*(?i:case|test)\s*#?\s*(\d+)\s*:`)
	twoCards  = regexp.MustCompile(`\d\d\D+\d|\d\D+\d\d|^\D*(0\D+1|1\D+0)\D*$`)
)

// readText reads a solution a line, perhaps after a label such as "Case #1:".
func (f *file) readText() error {
	for f.src.Next() {
		given := fields{moves: string(f.src.Text)}
		if label := caseLabel.FindStringSubmatch(given.moves); label != nil {
			given.number, given.moves = label[1], given.moves[len(label[0]):]
		}
		if err := f.add(f.src.Line, given); err != nil {
			return err
		}
		if len(f.entries) == 1 {
			f.firstAsLength, _ = strconv.Atoi(strings.TrimSpace(given.moves))
		}
		// The deck 10 11 would pass for four moves.
		f.unsure = f.unsure || f.entries[len(f.entries)-1].Fault != nil || len(given.moves) < 1<<10 && twoCards.MatchString(given.moves)
	}
	return nil
}

func (f *file) readCSV() error {
	t := textfile.NewTable(f.src, textfile.ColumnMoves)
	f.unsure = t.Has(textfile.ColumnA)
	for t.Next() {
		given := fields{
			number: t.Cell(textfile.ColumnNumber), length: t.Cell(textfile.ColumnLength), moves: t.Cell(textfile.ColumnMoves),
			name: t.Name(textfile.ColumnName), foundBy: t.Name(textfile.ColumnFoundBy),
		}
		if t.Err = f.add(t.Line, given); given.number == "" && t.Has(textfile.ColumnNumber) {
			t.Err = errors.New("the number is missing")
		}
	}
	return textfile.Locate(t.Line, 0, t.Err)
}

// isContent reports whether a first line that starts with a letter is more
// than a title: a header, or moves after a label or a typing slip.
func isContent(text []byte) bool {
	text = bytes.TrimRightFunc(text, textfile.IsFiller)
	label := bytes.TrimRight(text, "01")
	moves := len(text) - len(label)
	return textfile.FindSeparator(text, textfile.ColumnMoves) != 0 || caseLabel.Match(text) && bytes.ContainsAny(text[len(text)-1:], "01-") ||
		moves > 4 || moves > 1 && len(label) == 1
}
