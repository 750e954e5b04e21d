package deals

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"warpath/internal/textfile"
)

// header is what a first line says about the columns of a table with a card in a cell.
type header struct {
	cells    int  // that have a heading; 0 if no separator parts them
	indented bool // the first column has no heading, as pandas and R write their index
	numbered int  // the headings in runs such as c1, c2, c3
	runs     int
	shuffled bool // a heading's number is below that of the one before, as in c1, c10, c2
	labelled bool // the first heading is a word for a row's number
	named    bool // there is a column for the cases' names
	decks    int  // the columns that are called after a deck
}

var rowLabel = regexp.MustCompile(`(?i)^"?(id|idx|index|no\.?|nr\.?|number|row|line|deck|player|unnamed: 0)"?[,;\t]`)

func parseHeader(text string) header {
	h := header{indented: isIndented([]byte(text)), labelled: rowLabel.MatchString(text)}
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
// off the row numbers that a header shows to be no cards. Where the columns seem to
// hold more than a deck in each row, it returns a reason not to read them as lines.
func underHeader(title *textfile.Title, rows []row) (_ []row, doubt error) {
	h := parseHeader(title.Text)
	if first := rows[0]; len(rows) > 1 && first.indented && !rows[1].indented ||
		len(rows)%2 == 1 && startsCountUp(rows[1:]) && rows[1].numbers[0] == 0 && len(rows[1].numbers) == len(first.numbers)+1 {
		text := strings.ReplaceAll(","+strings.Trim(fmt.Sprint(first.numbers), "[]"), " ", ",")
		if numbers := parseHeader(text); numbers.runs == 1 && numbers.numbered == len(first.numbers) {
			h, rows, *title = numbers, rows[1:], textfile.Title{Line: first.line, Text: text}
		}
	}
	width := len(slices.MaxFunc(rows, func(a, b row) int { return cmp.Compare(len(a.numbers), len(b.numbers)) }).numbers)
	indexed, counts := h.indented && !all(rows, func(r row) bool { return r.indented }), startsCountUp(rows)
	switch {
	case h.shuffled && h.cells >= width-1 && h.cells > 2:
		doubt = errors.New("this header has the cards out of order; put the columns in order from the top card")
	case h.named && h.decks == 1:
		doubt = errors.New("this header has a column for one deck only; a table needs the columns a and b")
	case h.runs > 1:
		doubt = errors.New("this header puts both decks in a row, with a card in a cell; give each deck a line of its own")
	case h.numbered > 0 && width <= h.numbered+1 && (indexed || counts && width > h.numbered),
		counts && (indexed && h.cells == width-1 || h.labelled && h.cells == width && width > 2):
		return withoutFirstColumn(rows), nil
	case title.Line > 0 && rows[0].kinds > 1 && rows[0].split == noSplit:
		doubt = errors.New("this seems to be a table with a deck in a cell; call the columns of the decks a and b")
	case h.numbered > 0 && width > h.numbered:
		doubt = fmt.Errorf("this header numbers %d cards, but a row has %d numbers; remove the other columns", h.numbered, width)
	case h.cells == 2 && width == 2 && rows[0].widest > gapSpace && len(rows) > 2 && !counts:
		if _, isOne := joined(asLines(rows).cases); isOne {
			doubt = errColumns
		}
	case indexed && h.cells == width-1,
		counts && width > 1 && h.numbered == 0 && (len(rows) > 3 || indexed || h.cells == width || width > 2 && rows[0].numbers[0] == 0),
		counts && width > 2 && h.numbered == 0 && asLines(withoutFirstColumn(rows)).isConsecutive():
		doubt = errors.New("the first number on each line seems to be a row number; remove it")
	}
	return rows, textfile.Locate(title.Line, 0, doubt)
}

// startsCountUp reports whether each row starts with one more than the row above.
func startsCountUp(rows []row) bool {
	for i, r := range rows {
		if len(r.numbers) == 0 || int(r.numbers[0]) != int(rows[0].numbers[0])+i {
			return false
		}
	}
	return len(rows) > 1
}

func withoutFirstColumn(rows []row) []row {
	rows = slices.Clone(rows)
	for i, r := range rows {
		if !r.indented && len(r.numbers) > 0 {
			rows[i].numbers, rows[i].split = r.numbers[1:], max(r.split-1, noSplit)
		}
	}
	return rows
}

// isIndented reports whether a line's first cell is empty.
func isIndented(text []byte) bool {
	for _, char := range text {
		if char != ' ' && char != '"' {
			return char == ',' || char == ';' || char == '\t'
		}
	}
	return false
}
