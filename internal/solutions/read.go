package solutions

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"iter"
	"slices"

	"warpath/internal/job"
	"warpath/internal/textfile"
)

// MaxBytes limits the files of solutions in one input, together and after decompression.
const MaxBytes = 1 << 30

// Format is a way of writing solutions.
type Format string

// The formats.
const (
	Text Format = "text"
	JSON Format = "json"
	CSV  Format = "csv"
)

// Formats lists the formats.
func Formats() []Format { return []Format{Text, JSON, CSV} }

// ParseFormat returns the format of that name, or FormatText for no name.
func ParseFormat(name string) (Format, error) {
	if format := cmp.Or(Format(name), Text); slices.Contains(Formats(), format) {
		return format, nil
	}
	return "", fmt.Errorf("format is %q, and must be text, json or csv", name)
}

// Reader reads the files of one input. The limits hold for all of them together.
type Reader struct{ used textfile.Usage }

// ReadSolutions yields the Number and Moves of the solutions in a file of any format.
// names has the name of each case of the test set, empty for one that has none. It
// replays nothing, leaves out the cases that the file skips, and yields no case twice.
// The sequence can be used once.
//
// An error with a Number beside it is about that case's moves, and the sequence goes
// on. Any other is its last item, and puts the earlier ones in doubt.
func (r *Reader) ReadSolutions(file io.Reader, names []string) iter.Seq2[job.Solution, error] {
	return func(yield func(job.Solution, error) bool) {
		src, m := textfile.NewSource(file, &r.used, MaxBytes), newMatcher(names, yield)
		var err error
		switch {
		case src.Start(startsSolutionsJSON, isSolutionsContent):
			t := textfile.NewTokens(src)
			err = t.Values(func() error { return readJSONSolutions(t, m) })
			err = textfile.Locate(src.Line, 0, err)
		case len(src.Text) == 0:
			err = errors.New("no solutions found")
		case textfile.FindSeparator(src.Text, textfile.ColumnMoves) != 0:
			err = readCSVSolutions(src, m)
		case !textfile.IsText(src.Text) && src.Err == nil:
			err = textfile.ErrNotText
		default:
			for err == nil && src.Next() {
				err = m.accept(entry{line: src.Line, number: absent, length: absent}, string(src.Text))
			}
		}
		if err == nil && src.Err == nil {
			err = m.finish(src.Line)
		}
		if !errors.Is(err, errStopped) && cmp.Or(src.Err, err) != nil {
			yield(job.Solution{}, textfile.Locate(0, 0, cmp.Or(src.Err, err)))
		}
	}
}

func readCSVSolutions(src *textfile.Source, m *matcher) error {
	t, err := textfile.NewTable(src, textfile.ColumnMoves)
	for err == nil && t.Next() {
		e := entry{line: t.Line, name: t.Name(), number: absent, length: absent}
		if t.Has(textfile.ColumnNumber) {
			e.number, err = textfile.WholeNumber("number", []byte(t.Cell(textfile.ColumnNumber)))
		}
		if length := t.Cell(textfile.ColumnLength); err == nil && length != "" && length != "-" {
			e.length, err = textfile.WholeNumber("length", []byte(length))
		}
		if err == nil {
			err = m.accept(e, t.Cell(textfile.ColumnMoves))
		}
	}
	return textfile.Locate(t.Line, 0, cmp.Or(err, t.Err))
}

var solutionsTopFields = []string{"solutions", "number", "name", "length", "moves", "found_by", "lower_bound", "optimal"}

// readJSONSolutions reads {"solutions": [...]}, such a list, or a solution.
func readJSONSolutions(t *textfile.Tokens, m *matcher) error {
	if t.PeekKind() == '[' {
		return t.List("solutions", func() error { return readJSONSolution(t, m, solutionsTopFields[1:]) })
	}
	return readJSONSolution(t, m, solutionsTopFields)
}

// readJSONSolution reads an object with some of the fields, or a string of moves, or null.
func readJSONSolution(t *textfile.Tokens, m *matcher, fields []string) (err error) {
	kind, moves, isList := t.PeekKind(), "", false
	e := entry{line: t.Src.Line, number: absent, length: absent}
	field := func(name string) (err error) {
		var text string
		switch name {
		case "solutions":
			isList = true
			return t.List(name, func() error { return readJSONSolution(t, m, fields[1:]) })
		case "name":
			e.name, err = t.Text(name)
		case "moves":
			moves, err = t.Text(name)
		default:
			text, err = t.Scalar(name)
		}
		if err == nil && name == "number" {
			e.number, err = textfile.WholeNumber(name, []byte(text))
		} else if err == nil && name == "length" {
			e.length, err = textfile.WholeNumber(name, []byte(text))
		}
		return err
	}
	if kind == '"' {
		err = field("moves")
	} else if !t.Accept('n') {
		err = t.Object("a solution", fields, field)
	}
	switch {
	case err == nil && !isList:
		return m.accept(e, moves)
	case err == nil && moves != "":
		return errors.New("give solutions or moves, not both")
	}
	return err
}

// startsSolutionsJSON tells JSON from a line of moves in brackets.
func startsSolutionsJSON(text []byte) bool {
	if !textfile.StartsWithBracket(text) {
		return false
	}
	inside := bytes.TrimLeftFunc(bytes.TrimLeft(text, " \t")[1:], textfile.IsSpace)
	return len(inside) == 0 || !textfile.IsDigit(inside[0])
}

// isSolutionsContent reports whether a first line that starts with a letter is more
// than a title: a header, or moves after a label or a typing slip.
func isSolutionsContent(text []byte) bool {
	text = bytes.TrimRightFunc(text, textfile.IsFiller)
	label := bytes.TrimRight(text, "01")
	moves := len(text) - len(label)
	return textfile.FindSeparator(text, textfile.ColumnMoves) != 0 || moves > 4 || moves > 1 && len(label) == 1
}
