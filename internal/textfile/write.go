package textfile

import (
	"bytes"
	"encoding/csv"
	"encoding/json"
	"io"
	"strings"
)

// RecordWriter writes records with fixed text before, between and after them.
type RecordWriter struct {
	W                   io.Writer
	Head, Between, tail string
	started             bool
	buffer              []byte
}

func JSONRecords(w io.Writer, field string) RecordWriter {
	return RecordWriter{W: w, Head: `{"` + field + "\":[\n", Between: ",\n", tail: "\n]}\n"}
}

// Begin returns the text that comes before the next record, to be appended to.
func (r *RecordWriter) Begin() []byte {
	if r.started {
		return append(r.buffer[:0], r.Between...)
	}
	return []byte(r.Head)
}

func (r *RecordWriter) Write(text []byte) error {
	r.buffer, r.started = text, true
	_, err := r.W.Write(text)
	return err
}

func (r *RecordWriter) Close() error {
	if !r.started {
		return r.Write([]byte(r.Head + r.tail))
	}
	return r.Write([]byte(r.tail))
}

// JSONName is a name as a JSON string, or null for none.
func JSONName(name string) []byte {
	if name == "" {
		return []byte("null")
	}
	text, _ := json.Marshal(name) // a string always marshals
	return text
}

// CSVName is a name as a cell. An apostrophe before one that a spreadsheet would run
// as a formula keeps it text.
func CSVName(name string) []byte {
	if name == "" {
		return nil
	}
	if isFormula(name) {
		name = "'" + name
	}
	var cell bytes.Buffer
	w := csv.NewWriter(&cell)
	// A csv.Writer quotes a cell that holds its Comma. So make that any character which
	// a reader could take for another separator, a comment or a stray space.
	for _, char := range name {
		if strings.ContainsRune(CsvSeparators+"#", char) || IsSpace(char) && char != '\n' && char != '\r' && strings.TrimFunc(name, IsSpace) != name {
			w.Comma = char
		}
	}
	_ = w.WriteAll([][]string{{name}}) // a buffer takes it, and the Comma is valid
	return bytes.TrimSuffix(cell.Bytes(), []byte("\n"))
}

// isFormula looks past apostrophes, so that a name which has one keeps it.
func isFormula(name string) bool {
	name = strings.TrimLeftFunc(name, func(char rune) bool { return char == '\'' || IsSpace(char) })
	return strings.IndexAny(name, "=+-@") == 0
}
