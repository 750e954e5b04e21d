package solutions

import (
	"errors"

	"warpath/internal/textfile"
)

// jsonFields are those of the file's object. A solution in a list may have all but the first.
var jsonFields = []string{"solutions", "number", "name", "length", "moves", "found_by", "set_by", "set_at", "lower_bound", "optimal"}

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
		f.unsure = f.unsure || kind != 'n' && given.number == "" && given.moves == ""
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
