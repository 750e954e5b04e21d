package textfile

import (
	"bytes"
	"cmp"
	"encoding/csv"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"warpath/internal/war"
)

const (
	// Separators are the characters that may part the cells of a table.
	Separators = ",;\t|"

	// MaxCell is the most characters that a spreadsheet keeps of a cell.
	MaxCell = 1<<15 - 1

	maxColumns = 1 << 14 // as many as a spreadsheet has
	maxHeader  = 1 << 16 // bytes
)

// Column is what a column of a table holds.
type Column string

// The columns that are read. Others are ignored.
const (
	ColumnName    Column = "name"
	ColumnA       Column = "a"
	ColumnB       Column = "b"
	ColumnNumber  Column = "number"
	ColumnLength  Column = "length"
	ColumnMoves   Column = "moves"
	ColumnFoundBy Column = "found_by"
)

// columnOf knows the usual spellings of each heading, in lower case and without spaces.
var columnOf = map[string]Column{
	"name": ColumnName, "length": ColumnLength, "moves": ColumnMoves, "foundby": ColumnFoundBy,
	"a": ColumnA, "decka": ColumnA, "deck1": ColumnA, "playera": ColumnA, "player1": ColumnA,
	"b": ColumnB, "deckb": ColumnB, "deck2": ColumnB, "playerb": ColumnB, "player2": ColumnB,
	"number": ColumnNumber, "case": ColumnNumber, "casenumber": ColumnNumber, "#": ColumnNumber,
}

// ParseColumn returns the column that a heading names, or "".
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
	if text = text[:min(len(text), maxHeader)]; !bytes.ContainsFunc(text, unicode.IsLetter) {
		return 0 // which spares looking for headings among cards or moves
	}
	for _, separator := range Separators {
		missing := slices.Clone(columns)
		for heading := range strings.SplitSeq(string(text), string(separator)) {
			missing = slices.DeleteFunc(missing, func(c Column) bool { return c == ParseColumn(heading) })
		}
		if len(missing) == 0 {
			return separator
		}
	}
	return 0
}

// Table reads CSV under a header.
type Table struct {
	Line int   // where the current row starts
	Err  error // why Next returned false, unless the file ended

	src           *Source
	csv           *csv.Reader
	header, cells []string
	places        map[Column]int
	size, parted  int  // the current row's bytes and separators so far
	quoted        bool // whether it has an open quote
}

// NewTable reads the header, which is the current line and has the required columns.
func NewTable(src *Source, required ...Column) *Table {
	t := &Table{src: src, places: map[Column]int{}}
	t.csv = csv.NewReader(&pieceReader{next: t.nextLine})
	t.csv.Comma, t.csv.FieldsPerRecord = FindSeparator(src.Text, required...), -1
	t.readRow()
	t.header = t.cells
	for i, heading := range t.header {
		if c := ParseColumn(heading); t.Has(c) {
			t.Err = fmt.Errorf("the header has the column %s twice", c)
		} else if c != "" {
			t.places[c] = i
		}
	}
	if t.Err == nil && slices.ContainsFunc(required, func(c Column) bool { return !t.Has(c) }) {
		t.Err = errors.New("the quotes in the header hide its columns")
	}
	return t
}

// Has reports whether the header has a column.
func (t *Table) Has(c Column) bool {
	_, has := t.places[c]
	return has
}

// Cell returns the current row's cell in a column. It is empty if there is none.
func (t *Table) Cell(c Column) string {
	if i, has := t.places[c]; has && i < len(t.cells) {
		return t.cells[i]
	}
	return ""
}

// Name returns a cell that CSVName wrote. It is a copy, which does not keep its whole row in memory.
func (t *Table) Name(c Column) string {
	name := strings.Clone(t.Cell(c))
	if isFormula(name) {
		return strings.TrimPrefix(name, "'")
	}
	return name
}

// Next moves to the next row. It passes over the header where it comes again, as in files that were joined.
func (t *Table) Next() bool {
	for t.Err == nil && t.readRow() {
		if slices.Equal(t.cells, t.header) {
			continue
		}
		// A separator in an unquoted deck leads to a cell with no heading. The first may be an index.
		for i, cell := range t.cells {
			if i > 0 && cell != "" && (i >= len(t.header) || t.header[i] == "") {
				t.Err = fmt.Errorf("cell %d has no heading; put a cell that holds %q in quotes", i+1, t.csv.Comma)
				return false
			}
		}
		return true
	}
	return false
}

func (t *Table) readRow() bool {
	t.size, t.parted = 0, 0
	cells, err := t.csv.Read()
	switch t.cells = cells; {
	case !Is[*csv.ParseError](err):
	case t.quoted:
		t.Err = cmp.Or(t.Err, errors.New("a quote is never closed"))
	default:
		t.Err = errors.New(`a quote is out of place; put the whole cell in quotes, and write a quote inside it as ""`)
	}
	return err == nil && t.Err == nil
}

// nextLine gives encoding/csv the file without what it would refuse or take for cells: comments,
// empty rows, and spaces outside quotes. It also bounds each row, which that package does not.
func (t *Table) nextLine() ([]byte, bool) {
	if !t.src.nextRaw() {
		return nil, false
	}
	line, separator := t.src.Text, byte(t.csv.Comma)
	if !t.quoted {
		if t.Line = t.src.Line; t.header != nil && t.isFiller(line) {
			return nil, t.Err == nil
		}
	}
	var tidy []byte
	for part := range bytes.SplitSeq(line, []byte{'"'}) {
		if !t.quoted {
			part = t.trimCells(part)
		}
		tidy, t.quoted = append(append(tidy, part...), '"'), !t.quoted
	}
	tidy[len(tidy)-1], t.quoted = '\n', !t.quoted // no quote follows the last part

	// Where no cell starts with a quote, one inside a name is part of it, and can hide nothing.
	t.csv.LazyQuotes = t.size == 0 && bytes.ContainsRune(line, '"') && tidy[0] != '"' && !bytes.Contains(tidy, []byte{separator, '"'})
	if t.csv.LazyQuotes {
		tidy, t.quoted = append(t.trimCells(line), '\n'), false
	}
	if t.size += len(tidy); t.size > maxLine {
		t.Err = errLongLine
	} else if t.parted >= maxColumns {
		t.Err = fmt.Errorf("%w: a row may have %d cells", war.ErrTooLarge, maxColumns)
	}
	return tidy, t.Err == nil
}

// trimCells takes the spaces off the cells in a text, and counts them.
func (t *Table) trimCells(text []byte) []byte {
	separator := []byte{byte(t.csv.Comma)}
	cells := bytes.SplitN(text, separator, min(bytes.Count(text, separator), maxColumns)+1)
	for i, cell := range cells {
		cells[i] = bytes.TrimFunc(cell, IsSpace)
	}
	t.parted += len(cells) - 1
	return bytes.Join(cells, separator)
}

// cellsOfARow matches what follows the name in a row: two cells that start with a card or a move.
var cellsOfARow = regexp.MustCompile(`([,;\t|][ "\[(]*(\d|(?i:[TJQKA][CDHS])\b|[TJQKA]\p{So}).*){2}`)

// isFiller reports whether a line is blank or a comment. A row's name may start with # too.
func (t *Table) isFiller(line []byte) bool {
	if text := TrimFiller(line); len(text) > 0 && !isComment(text) {
		return false
	}
	line = bytes.TrimLeft(line, " ")
	switch first := ParseColumn(t.header[0]); {
	case bytes.HasPrefix(line, []byte{'"'}) && bytes.Count(line, []byte{'"'})%2 == 1:
		return false // the start of a cell of several lines
	case !cellsOfARow.Match(line):
	case line[0] != '#':
		return false
	case line[1] != ' ' && (first == ColumnName || first == ""):
		t.Err = errors.New(`this may be a comment or a row; put a space after the #, or the first cell in "quotes"`)
	}
	return true
}
