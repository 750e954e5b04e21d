package detect

import (
	"errors"
	"fmt"
	"slices"

	"warpath/internal/deals/layout"
	"warpath/internal/job"
	"warpath/internal/textfile"
	"warpath/internal/war"
)

// unless refuses a valid reading that is in doubt, if its cards do not vouch for it. The doubt
// also takes the place of a repeated card or a deck too many, which may be no cards at all.
func unless(read layout.Reading, doubt error) layout.Reading {
	explains := textfile.Is[*war.RepeatError](read.Err) || errors.Is(read.Err, layout.ErrNoSecondDeck)
	if doubt != nil && (explains || read.IsValid() && !layout.IsConsecutive(read)) {
		read.Err = unclear(doubt, read.Layout)
	}
	return read
}

// doubtRows returns a reason to think that rows of bare numbers are not in the layout that they were read in.
func doubtRows(rows []layout.Row, read layout.Reading, h header) error {
	found, column := layout.Blocks(rows), layout.IsColumn(rows)
	pair := slices.IndexFunc(rows, layout.LooksLikePair)
	switch doubt := h.doubt(rows); {
	case read.Layout == layout.Players && read.IsValid() && len(found) > 2: // a stray blank line would cut a deck in two
		return fmt.Errorf("there are %d blocks of cards, and a deal has two; put Player 1: and Player 2: above the decks", len(found))
	case read.Layout != layout.Lines:
	case doubt != nil:
		return textfile.Locate(h.line, 0, doubt)
	case pair >= 0 && read.IsValid():
		return textfile.Locate(rows[pair].Line, 0, errors.New("this line seems to hold two decks, and others do not; put one ; on every line"))
	case column && len(found) == 1 && len(rows) > 4:
		return errors.New("there is one number a line, and no count or blank line that shows where a deck ends; add one")
	case len(rows) > 2 && len(rows)%2 == 1 && len(read.Cases) == 0 && layout.AsLines(rows[1:]).IsValid():
		return textfile.Locate(rows[0].Line, 0, errors.New("this seems to be a header or a line of counts; remove it and any row numbers"))
	case !column && len(found) > 1 && len(found) < len(rows) && looksWrapped(found, layout.AsBlocks(rows)):
		return errors.New("the decks may run on over lines until a blank line; set layout to players if they do")
	}
	return nil
}

// looksWrapped reports whether each block is one deck that an editor or a program broke into lines.
func looksWrapped(found [][]layout.Row, read layout.Reading) bool {
	width := len(found[0][0].Numbers)
	return read.IsValid() && (isShuffled(read.Cases[0].Deal) || layout.All(found, func(block []layout.Row) bool {
		full, last := block[:len(block)-1], len(block[len(block)-1].Numbers)
		return layout.All(full, func(r layout.Row) bool { return len(r.Numbers) == width }) && (last < width || last == width && len(full) != 1)
	}))
}

// doubtCases returns a reason to think that many small cases are the pieces of one deal.
func doubtCases(read layout.Reading) error {
	if !read.IsValid() || len(read.Cases) < 2 || read.Cases[0].Name != "" || read.Layout == layout.Counted && read.Evidence > 2 {
		return nil
	}
	tiny := func(cards int) bool {
		return len(read.Cases) > 2 && layout.All(read.Cases, func(c job.NamedDeal) bool { return c.Deal.Size() == cards })
	}
	switch whole, isOne := joined(read.Cases); {
	case !isOne:
	case tiny(2), tiny(4) && read.Layout == layout.Lines && isShuffled(whole):
		return layout.ErrColumns
	case layout.IsPlayingCard(whole.A[0]) && read.Layout == layout.Lines && whole.Size() == war.PackSize:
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
	return whole, layout.Validate(whole) == nil
}

// isShuffled tells the cards 1 to n of a real deal from small examples that count upward.
func isShuffled(d war.Deal) bool {
	return layout.IsRun(d) && (!slices.IsSorted(d.A) || !slices.IsSorted(d.B))
}
