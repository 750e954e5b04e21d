package textfile

import (
	"encoding/json"
	"fmt"
	"io"
	"regexp"
	"strings"
)

// ListWriter writes items with fixed text before, between and after them. Each takes one call of W.
type ListWriter[T any] struct {
	W                   io.Writer
	Append              func(text []byte, item T) []byte
	Head, Between, tail string

	started bool
	buffer  []byte
}

// InJSON makes the items the list in a field of one object.
func (w *ListWriter[T]) InJSON(field string) {
	w.Head, w.Between, w.tail = `{"`+field+"\":[\n", ",\n", "\n]}\n"
}

// Write adds an item.
func (w *ListWriter[T]) Write(item T) error {
	before := w.Head
	if w.started {
		before = w.Between
	}
	w.buffer, w.started = w.Append(append(w.buffer[:0], before...), item), true
	_, err := w.W.Write(w.buffer)
	return err
}

// Close ends the list. It does not close W.
func (w *ListWriter[T]) Close() error {
	end := w.tail
	if !w.started {
		end = w.Head + end
	}
	_, err := io.WriteString(w.W, end)
	return err
}

// WriteAll adds the items, and ends the list.
func (w *ListWriter[T]) WriteAll(items []T) error {
	for _, item := range items {
		if err := w.Write(item); err != nil {
			return err
		}
	}
	return w.Close()
}

// JSONName is a name as a JSON string, or null for none.
func JSONName(name string) string {
	if name == "" {
		return "null"
	}
	text, _ := json.Marshal(name) // a string always marshals
	return escapeControls(string(text))
}

// CSVName is a name as a cell. An apostrophe before one that a spreadsheet would run as a
// formula keeps it text. Unlike a csv.Writer it also quotes what a reader could take for
// another separator or for a comment.
func CSVName(name string) string {
	if name = escapeControls(name); isFormula(name) {
		name = "'" + name
	}
	if strings.ContainsAny(name, Separators+"#\"\r\n") || strings.TrimFunc(name, IsSpace) != name {
		return `"` + strings.ReplaceAll(name, `"`, `""`) + `"`
	}
	return name
}

// isFormula looks past apostrophes, so that a name which has one keeps it.
func isFormula(name string) bool {
	name = strings.TrimLeftFunc(name, func(char rune) bool { return char == '\'' || IsSpace(char) })
	return strings.IndexAny(name, "=+-@") == 0
}

// control matches the characters that a terminal may obey: all control characters but tab and line feed.
var control = regexp.MustCompile(`[^\P{Cc}\t\n]`)

// escapeControls writes those as \u001b and so on. JSON reads that back, and CSV does not.
func escapeControls(text string) string {
	return control.ReplaceAllStringFunc(text, func(char string) string { return fmt.Sprintf(`\u%04x`, []rune(char)[0]) })
}
