package textfile

import (
	"bytes"
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"regexp"
	"slices"
	"strings"

	"warpath/internal/war"
)

func All[T any](items []T, holds func(T) bool) bool {
	return !slices.ContainsFunc(items, func(item T) bool { return !holds(item) })
}

const (
	CsvSeparators = ",;\t|"
	maxColumns    = 1 << 14 // as many as a spreadsheet has
	maxHeader     = 1 << 16 // bytes
)

// Column is what a column of a table holds.
type Column string

const (
	ColumnName   Column = "name"
	ColumnA      Column = "a"
	ColumnB      Column = "b"
	ColumnNumber Column = "number"
	ColumnLength Column = "length"
	ColumnMoves  Column = "moves"
)

// columnOf knows the usual spellings of each heading, in lower case and without spaces.
var columnOf = map[string]Column{
	"name": ColumnName, "length": ColumnLength, "moves": ColumnMoves,
	"a": ColumnA, "decka": ColumnA, "deck1": ColumnA, "playera": ColumnA, "player1": ColumnA,
	"b": ColumnB, "deckb": ColumnB, "deck2": ColumnB, "playerb": ColumnB, "player2": ColumnB,
	"number": ColumnNumber, "case": ColumnNumber, "casenumber": ColumnNumber, "#": ColumnNumber,
}

func ParseColumn(heading string) Column {
	return columnOf[strings.Map(func(char rune) rune {
		if IsSpace(char) || strings.ContainsRune(`"_-:`, char) {
			return -1
		}
		return char
	}, strings.ToLower(heading))]
}

// FindSeparator returns the separator with which a line is a header that has the columns, or 0.
func FindSeparator(text []byte, columns ...Column) rune {
	for _, separator := range CsvSeparators {
		var found []Column
		for heading := range strings.SplitSeq(string(text[:min(len(text), maxHeader)]), string(separator)) {
			found = append(found, ParseColumn(heading))
		}
		if All(columns, func(c Column) bool { return slices.Contains(found, c) }) {
			return separator
		}
	}
	return 0
}

// table reads CSV under a header. It is also the io.Reader below its csv.Reader, which
// it feeds a line at a time, so as to pass over comments and to bound each row.
type table struct {
	src       *Source
	csv       *csv.Reader
	separator []byte
	padded    *regexp.Regexp // a quoted cell with the spaces around it, which csv would refuse
	header    []string
	places    map[Column]int // of the columns that are known; others are ignored
	repeats   int            // how often the header has come again
	Err       error

	cells        []string
	Line         int    // where the row starts
	unread       []byte // what csv has yet to be given of the current line
	size, parted int    // the row's bytes so far, and its separators outside quotes
	quoted       bool   // whether it ends inside quotes
}

// NewTable reads the header, which is the current line and has the required columns.
func NewTable(src *Source, required ...Column) (*table, error) {
	separator := FindSeparator(src.Text, required...)
	t := &table{src: src, separator: []byte{byte(separator)}, places: map[Column]int{}}
	t.padded = regexp.MustCompile(`(^|[` + string(separator) + `]) *("(?:[^"]|"")*(?:"|$))[ \x{A0}]*`)
	t.csv = csv.NewReader(t)
	t.csv.Comma, t.csv.FieldsPerRecord = separator, -1
	src.nextRaw()
	t.split()
	t.header = t.cells
	for i, heading := range t.header {
		if c := ParseColumn(heading); t.Has(c) {
			t.Err = fmt.Errorf("the header has the column %s twice", c)
		} else if c != "" {
			t.places[c] = i
		}
	}
	if t.Err == nil && !All(required, t.Has) {
		t.Err = errors.New("the quotes in the header hide its columns")
	}
	return t, Locate(t.Line, 0, t.Err)
}

func (t *table) Has(c Column) bool {
	_, has := t.places[c]
	return has
}

// Cell returns the current row's cell in a column. It is empty if there is none.
func (t *table) Cell(c Column) string {
	if i, has := t.places[c]; has && i < len(t.cells) {
		return t.cells[i]
	}
	return ""
}

// name undoes csvName. It is a copy, which does not keep its whole row in memory.
func (t *table) Name() string {
	name := strings.Clone(t.Cell(ColumnName))
	if isFormula(name) {
		return strings.TrimPrefix(name, "'")
	}
	return name
}

// Next moves to the next row. It returns false at the end, or when it has set err.
func (t *table) Next() bool {
	for t.Err == nil && t.src.nextRaw() {
		if t.Line = t.src.Line; t.isFiller(t.src.Text) {
			continue
		}
		if t.split(); t.repeats < war.MaxCases && t.repeatsHeader() {
			t.repeats++
			continue
		}
		// A separator in an unquoted deck leads to a cell with no heading. The first may be an index.
		for i, cell := range t.cells {
			if i > 0 && cell != "" && (i >= len(t.header) || t.header[i] == "") && t.Err == nil {
				t.Err = fmt.Errorf("cell %d has no heading; put a cell that holds %q in quotes", i+1, t.csv.Comma)
			}
		}
		return t.Err == nil
	}
	return false
}

// isFiller reports whether a line is blank or a comment. A row's name may start with # too.
func (t *table) isFiller(line []byte) bool {
	if text := TrimFiller(line); len(text) > 0 && !isComment(text) {
		return false
	}
	numbers := 0 // a case or a solution has two cells of them after its name
	_, rest, _ := bytes.Cut(line, t.separator)
	for cell := range bytes.SplitSeq(rest, t.separator) {
		if cell = bytes.TrimLeftFunc(cell, IsGap); len(cell) > 0 && (IsDigit(cell[0]) || StartsPlayingCard(cell)) {
			numbers++
		}
	}
	line = bytes.TrimLeft(line, " ")
	switch first := ParseColumn(t.header[0]); {
	case bytes.HasPrefix(line, []byte{'"'}) && bytes.Count(line, []byte{'"'})%2 == 1:
		return false // the start of a cell of several lines
	case numbers >= 2 && line[0] != '#':
		return false
	case numbers >= 2 && line[1] != ' ' && (first == ColumnName || first == ""):
		t.Err = errors.New(`this may be a comment or a row; put a space after the #, or the first cell in "quotes"`)
	}
	return true
}

// repeatsHeader reports whether the row is the header again, as in files that were joined.
func (t *table) repeatsHeader() bool {
	const longest = 32
	for c := range t.places {
		if cell := t.Cell(c); len(cell) > longest || ParseColumn(cell) != c {
			return false
		}
	}
	return true
}

// split reads the row that starts on the current line.
func (t *table) split() {
	line := t.src.Text
	if len(line) <= maxDecks && (bytes.Contains(line, []byte(` "`)) || bytes.Contains(line, []byte(`" `)) || bytes.Contains(line, []byte("\"\u00A0"))) {
		line = t.padded.ReplaceAll(line, []byte("$1$2"))
	}
	line = bytes.TrimPrefix(line, []byte("\uFEFF")) // of a file that was joined on
	// Where no cell starts with a quote, one inside a name can hide nothing.
	t.csv.LazyQuotes = !bytes.HasPrefix(line, []byte{'"'}) && !bytes.Contains(line, []byte{t.separator[0], '"'})
	t.Line, t.size, t.parted, t.quoted = t.src.Line, 0, 0, false
	if t.take(line); t.Err != nil {
		return
	}
	cells, err := t.csv.Read()
	if t.cells = cells; err != nil {
		if t.Err == nil {
			t.Err = errors.New(`a quote is out of place; put the whole cell in quotes, and write a quote inside it as ""`)
		}
		return
	}
	for i, cell := range cells { // only the spaces of a cell in quotes are meant
		_, column := t.csv.FieldPos(i)
		if !strings.Contains(cell, "\n") && (t.src.Line > t.Line || !bytes.HasPrefix(line[column-1:], []byte{'"'})) {
			cells[i] = strings.TrimFunc(cell, IsSpace)
		}
	}
}

// take adds a line to the row.
func (t *table) take(line []byte) {
	t.unread, t.size = append(line, '\n'), t.size+len(line)+1
	for part := range bytes.SplitAfterSeq(line, []byte{'"'}) {
		if !t.quoted || t.csv.LazyQuotes {
			t.parted += bytes.Count(part, t.separator)
		}
		t.quoted = t.quoted != bytes.HasSuffix(part, []byte{'"'})
	}
	if t.size > maxLine {
		t.Err = errLongLine
	} else if t.parted >= maxColumns {
		t.Err = fmt.Errorf("%w: a row may have %d cells", war.ErrTooLarge, maxColumns)
	}
}

// Read gives csv the row's text, and another line only if it asks for one inside quotes.
func (t *table) Read(p []byte) (int, error) {
	if len(t.unread) == 0 && t.src.nextRaw() {
		t.take(t.src.Text)
	} else if len(t.unread) == 0 {
		t.Err = errors.New("a quote is never closed")
	}
	if t.Err != nil {
		return 0, io.ErrUnexpectedEOF
	}
	n := copy(p, t.unread)
	t.unread = t.unread[n:]
	return n, nil
}
