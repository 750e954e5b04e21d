package deals

import (
	"errors"
	"fmt"
	"slices"

	"warpath/internal/job"
	"warpath/internal/textfile"
	"warpath/internal/war"
)

var errColumns = errors.New("the decks seem to be in columns; give each deck a line of its own")

// unless makes a fault of a reading that is in doubt, if its cards do not vouch for it.
// The doubt also takes the place of a repeated card or a deck too many, which may be no cards at all.
func (r reading) unless(doubt error) reading {
	explains := textfile.Is[*war.RepeatError](r.err) || errors.Is(r.err, errNoSecondDeck)
	if doubt != nil && (explains || r.isValid() && !r.isConsecutive()) {
		r.err = fmt.Errorf("%w, or set layout to %s", doubt, r.layout)
	}
	return r
}

// doubtCases returns a reason to think that valid deals are not those which were meant.
func doubtCases(read reading, announced Layout, parser *rowParser) error {
	if parser.grouped != nil {
		return fmt.Errorf("%w; write cards without thousands separators", parser.grouped)
	}
	if len(read.cases) < 2 || announced == Players || read.cases[0].Name != "" || read.isCountedOut() {
		return nil
	}
	tiny := func(cards int) bool {
		return len(read.cases) > 2 && all(read.cases, func(c job.NamedDeal) bool { return c.Deal.Size() == cards })
	}
	whole, isOne := joined(read.cases)
	switch {
	case !isOne:
	case tiny(2), tiny(4) && read.layout == Lines && isShuffled(whole):
		return fmt.Errorf("this reads as %d tiny cases, but %w", len(read.cases), errColumns)
	case parser.suits != "" && read.layout == Lines && whole.Size() == war.PackSize:
		return errors.New("this is one pack on several lines; put Player 1: and Player 2: above the decks")
	}
	return nil
}

// joined returns the cards of all the cases in one deal, and whether that is valid.
func joined(cases []job.NamedDeal) (whole war.Deal, valid bool) {
	for _, c := range cases {
		if whole.A, whole.B = append(whole.A, c.Deal.A...), append(whole.B, c.Deal.B...); whole.Size() > war.MaxCards {
			break
		}
	}
	return whole, validate(whole) == nil
}

// isShuffled tells the cards 1 to n of a real deal from small examples that count upward.
func isShuffled(d war.Deal) bool {
	return isConsecutive(d) && (!slices.IsSorted(d.A) || !slices.IsSorted(d.B))
}

// doubtLines returns a reason not to take the rows for lines, with what to do about it.
func doubtLines(rows []row, lines reading) error {
	if at := slices.IndexFunc(rows, looksLikePair); at >= 0 && lines.isValid() {
		return textfile.Locate(rows[at].line, 0, errors.New("this line seems to hold two decks, and others do not; put one ; on every line"))
	}
	found := blocks(rows)
	switch column := isColumn(rows); {
	case column && len(found) > 1 && slices.ContainsFunc(found, isLongBlock):
		return errors.New("these seem to be blocks of one card a line; part the decks with one blank line")
	case column && len(found) == 1 && len(rows) > 4:
		return errors.New("there is one number a line, and no count or blank line that shows where a deck ends; add one")
	case len(rows) > 2 && len(rows)%2 == 1 && len(lines.cases) == 0 && asLines(rows[1:]).isValid():
		return textfile.Locate(rows[0].line, 0, errors.New("this seems to be a header or a line of counts; remove it and any row numbers"))
	case !column && len(found) > 1 && len(found) < len(rows) && looksWrapped(found, asBlocks(rows)):
		return errors.New("this reads in two ways, as a deck on each line and as decks that run on until a blank line; " +
			"set layout to players if they run on")
	}
	return nil
}

// looksWrapped reports whether each block is one deck that an editor or a program broke into lines.
func looksWrapped(found [][]row, read reading) bool {
	if !read.isValid() {
		return false
	}
	width := len(found[0][0].numbers)
	return isShuffled(read.cases[0].Deal) || all(found, func(block []row) bool {
		full, last := block[:len(block)-1], len(block[len(block)-1].numbers)
		return all(full, func(r row) bool { return len(r.numbers) == width }) && (last < width || last == width && len(full) != 1)
	})
}
