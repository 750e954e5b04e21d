package textfile

import (
	"encoding/json"
	"fmt"
	"io"
	"regexp"
	"strings"
)

// ListWriter writes items with fixed text before, between and after them.
type ListWriter struct {
	W                   io.Writer
	Head, Between, tail string
	started             bool
	buffer              []byte
}

// JSONList writes items as the list in a field of one object.
func JSONList(w io.Writer, field string) ListWriter {
	return ListWriter{W: w, Head: `{"` + field + "\":[\n", Between: ",\n", tail: "\n]}\n"}
}

// Begin returns the text that comes before the next item, to be appended to.
func (r *ListWriter) Begin() []byte {
	if r.started {
		return append(r.buffer[:0], r.Between...)
	}
	return []byte(r.Head)
}

// Write writes what Begin returned, with an item after it.
func (r *ListWriter) Write(text []byte) error {
	r.buffer, r.started = text, true
	_, err := r.W.Write(text)
	return err
}

// Close ends the file. It does not close the io.Writer.
func (r *ListWriter) Close() error {
	if !r.started {
		return r.Write([]byte(r.Head + r.tail))
	}
	return r.Write([]byte(r.tail))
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
