package detect

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"warpath/internal/deals/layout"
	"warpath/internal/textfile"
)

// header is what a first line says about the columns of a table with a card in a cell.
type header struct {
	cells    int  // that have a heading; 0 if no separator parts them
	indexed  bool // the first column has no heading, as pandas and R write their index
	numbered int  // the headings in runs such as c1, c2, c3
	runs     int
	shuffled bool // a heading's number is below that of the one before, as in c1, c10, c2
	labelled bool // the first heading is a word for a row's number
	named    bool // there is a column for the cases' names
	decks    int  // the columns that are called after a deck

	line     int  // 0 if there is no header
	width    int  // the most numbers in a row below it
	countsUp bool // each of those rows starts with one more than the row above
}

var rowLabel = regexp.MustCompile(`(?i)^"?(id|idx|index|no\.?|nr\.?|number|row|line|deck|player|unnamed: 0)"?[,;\t]`)

func parseHeader(text string) header {
	h := header{indexed: layout.IsIndented([]byte(text)), labelled: rowLabel.MatchString(text)}
	headings := strings.Fields(text)
	if strings.ContainsAny(text, textfile.Separators) {
		headings = strings.FieldsFunc(strings.ReplaceAll(text, `"`, ""), func(char rune) bool { return strings.ContainsRune(textfile.Separators, char) })
		h.cells = len(headings)
	}
	stem, next, length := "", 0, 0
	for _, heading := range headings {
		heading = strings.TrimFunc(heading, textfile.IsFiller)
		switch textfile.ParseColumn(heading) {
		case textfile.ColumnName:
			h.named = true
		case textfile.ColumnA, textfile.ColumnB:
			h.decks++
		}
		start := strings.TrimRight(heading, "0123456789")
		number, err := strconv.Atoi(heading[len(start):])
		h.shuffled = h.shuffled || err == nil && start == stem && number < next-1
		switch {
		case err == nil && length > 0 && start == stem && number == next:
			length++
		case err == nil && number <= 1:
			length = 1
		default:
			length = 0
		}
		if stem, next = start, number+1; length == 2 {
			h.runs, h.numbered = h.runs+1, h.numbered+2
		} else if length > 2 {
			h.numbered++
		}
	}
	return h
}

// underHeader takes a header of numbers off the rows and makes it the title, and takes
// off the row numbers that a header shows to be no cards.
func underHeader(title *textfile.Title, rows []layout.Row) ([]layout.Row, header) {
	// pandas heads its columns 0, 1, 2, and leaves the place above its index empty or out.
	first, rest := rows[0], rows[1:]
	if len(rest) > 0 && first.Indented && !rest[0].Indented ||
		len(rest)%2 == 0 && countsUp(rest) && rest[0].Numbers[0] == 0 && len(rest[0].Numbers) == len(first.Numbers)+1 {
		text := strings.ReplaceAll(","+strings.Trim(fmt.Sprint(first.Numbers), "[]"), " ", ",")
		if h := parseHeader(text); h.runs == 1 && h.numbered == len(first.Numbers) {
			rows, *title = rest, textfile.Title{Line: first.Line, Text: text}
		}
	}
	h := parseHeader(title.Text)
	h.line, h.countsUp = title.Line, countsUp(rows)
	h.width = len(slices.MaxFunc(rows, func(a, b layout.Row) int { return cmp.Compare(len(a.Numbers), len(b.Numbers)) }).Numbers)
	h.indexed = h.indexed && !layout.All(rows, func(r layout.Row) bool { return r.Indented })
	if h.fault() == nil && h.showsRowNumbers() {
		return withoutFirstColumn(rows), header{}
	}
	return rows, h
}

// fault returns why the header is not that of a deck in each row, from the top card on.
func (h header) fault() error {
	switch {
	case h.shuffled && h.cells >= h.width-1 && h.cells > 2: // c1,c10,c2
		return errors.New("this header has the cards out of order; put the columns in order from the top card")
	case h.named && h.decks == 1: // name,a
		return errors.New("this header has a column for one deck only; give the table the columns a and b")
	case h.runs > 1: // a1,a2,b1,b2
		return errors.New("this header puts both decks in a row, with a card in a cell; give each deck a line of its own")
	}
	return nil
}

// showsRowNumbers reports whether the first column surely holds no cards.
func (h header) showsRowNumbers() bool {
	switch {
	case h.numbered > 0 && h.indexed && h.width <= h.numbered+1: // ,c1,c2
		return true
	case h.numbered > 0 && h.width == h.numbered+1: // c1,c2 or key,c1,c2
	case h.indexed && h.cells == h.width-1: // ,top,bottom
	case h.labelled && h.cells == h.width && h.width > 2: // id,top,bottom
	default:
		return false
	}
	return h.countsUp
}

// doubt returns a reason to think that the rows hold more than a deck each.
func (h header) doubt(rows []layout.Row) error {
	switch {
	case h.fault() != nil:
		return h.fault()
	case h.line > 0 && rows[0].Kinds > 1 && rows[0].Split == layout.NoSplit: // id,left,right above 1,70 20,50 90
		return errors.New("this seems to be a table with a deck in a cell; call the columns of the decks a and b")
	case h.numbered > 0 && h.width > h.numbered:
		return fmt.Errorf("this header numbers %d cards, but a row has %d numbers; remove the other columns", h.numbered, h.width)
	case h.cells == 2 && h.width == 2 && rows[0].InCells() && len(rows) > 2 && !h.countsUp: // Ann,Bo
		if _, isOne := joined(layout.AsLines(rows).Cases); isOne {
			return layout.ErrColumns
		}
	case h.hintsAtRowNumbers(rows):
		return errors.New("the first number on each line seems to be a row number; remove it")
	}
	return nil
}

// hintsAtRowNumbers reports whether the first column may hold no cards.
func (h header) hintsAtRowNumbers(rows []layout.Row) bool {
	switch {
	case h.indexed && h.cells == h.width-1: // it has no heading
		return true
	case !h.countsUp || h.width < 2 || h.numbered > 0:
		return false
	case len(rows) > 3 || h.indexed || h.cells == h.width: // it counts up for too long, or in a table
		return true
	}
	// In two or three bare rows, it takes a start at 0, or cards that run from 1 to n without it.
	return h.width > 2 && (rows[0].Numbers[0] == 0 || layout.IsConsecutive(layout.AsLines(withoutFirstColumn(rows))))
}

func countsUp(rows []layout.Row) bool {
	for i, r := range rows {
		if len(r.Numbers) == 0 || int(r.Numbers[0]) != int(rows[0].Numbers[0])+i {
			return false
		}
	}
	return len(rows) > 1
}

func withoutFirstColumn(rows []layout.Row) []layout.Row {
	rows = slices.Clone(rows)
	for i, r := range rows {
		if !r.Indented && len(r.Numbers) > 0 {
			rows[i].Numbers, rows[i].Split = r.Numbers[1:], max(r.Split-1, layout.NoSplit)
		}
	}
	return rows
}
