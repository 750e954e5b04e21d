package solutions

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"regexp"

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
}

// parse reads a file in the format that it has. It replays nothing.
func parse(src *textfile.Source) (*file, error) {
	f := &file{src: src}
	var err error
	switch {
	case src.Start(startsJSON, isContent):
		err = f.readJSON()
		err = textfile.Locate(src.Line, 0, err)
	case len(src.Text) == 0:
		err = errors.New("no solutions found")
	case textfile.FindSeparator(src.Text, textfile.ColumnMoves) != 0:
		err = f.readCSV()
	case !textfile.IsText(src.Text):
		err = textfile.ErrNotText
	default:
		for err == nil && src.Next() {
			err = f.add(src.Line, fields{moves: string(src.Text)})
		}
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

func (f *file) readCSV() error {
	t := textfile.NewTable(f.src, textfile.ColumnMoves)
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

// jsonFields are those of the file's object. A solution in a list may have all but the first.
var jsonFields = []string{"solutions", "number", "name", "length", "moves", "found_by", "lower_bound", "optimal"}

// readJSON reads values that are each {"solutions": [...]}, such a list, or a solution.
func (f *file) readJSON() error {
	t := textfile.NewTokens(f.src)
	return t.Values(func() error {
		if t.PeekKind() == '[' {
			return f.readJSONList(t)
		}
		return f.readJSONSolution(t, jsonFields)
	})
}

func (f *file) readJSONList(t *textfile.Tokens) error {
	return t.List("solutions", func() error { return f.readJSONSolution(t, jsonFields[1:]) })
}

// readJSONSolution reads an object with some of the known fields, or a string of moves, or null.
func (f *file) readJSONSolution(t *textfile.Tokens, known []string) (err error) {
	var given fields
	kind, line, isList := t.PeekKind(), f.src.Line, false
	if kind == '"' {
		given.moves, err = t.Text("moves")
	} else if !t.Accept('n') {
		err = t.Object("a solution", known, func(name string) (err error) {
			switch name {
			case "solutions":
				isList, err = true, f.readJSONList(t)
			case "moves":
				given.moves, err = t.Text(name)
			case "name":
				given.name, err = t.Text(name)
			case "found_by":
				given.foundBy, err = t.Scalar(name)
			case "number":
				given.number, err = t.Scalar(name)
			case "length":
				given.length, err = t.Scalar(name)
			default:
				_, err = t.Scalar(name)
			}
			return err
		})
	}
	switch {
	case err == nil && !isList:
		return f.add(line, given)
	case err == nil && given.moves != "":
		return errors.New("give solutions or moves, not both")
	}
	return err
}

// startsJSON tells JSON from a line of moves in brackets.
func startsJSON(text []byte) bool {
	opening, inside := textfile.Bracketed(text)
	return opening != 0 && (len(inside) == 0 || !textfile.IsDigit(inside[0]))
}

// isContent reports whether a first line that starts with a letter is more
// than a title: a header, or moves after a label or a typing slip.
func isContent(text []byte) bool {
	text = bytes.TrimRightFunc(text, textfile.IsFiller)
	label := bytes.TrimRight(text, "01")
	moves := len(text) - len(label)
	return textfile.FindSeparator(text, textfile.ColumnMoves) != 0 || moves > 4 || moves > 1 && len(label) == 1
}
