package layout

import (
	"fmt"
	"slices"

	"warpath/internal/job"
	"warpath/internal/textfile"
	"warpath/internal/war"
)

// IsSetHeader reports whether a line heads the columns a and b.
func IsSetHeader(text []byte) bool {
	return textfile.FindSeparator(text, textfile.ColumnA, textfile.ColumnB) != 0
}

// ReadCSV reads a row a case, below the header that is the current line.
func ReadCSV(src *textfile.Source, parser *Parser) Reading {
	read := Reading{Layout: CSV}
	t := textfile.NewTable(src, textfile.ColumnA, textfile.ColumnB)
	for read.IsValid() && t.Next() {
		var decks [2][]war.Card
		for i, c := range [2]textfile.Column{textfile.ColumnA, textfile.ColumnB} {
			cards, err := parser.deck([]byte(t.Cell(c)), t.Line)
			read.fail(t.Line, err)
			decks[i] = slices.Clone(cards)
			if size := len(t.Cell(c)); parser.Doubt == nil && (size == textfile.MaxCell || size == textfile.MaxCell-1) { // less a last space
				parser.Doubt = textfile.Locate(t.Line, 0,
					fmt.Errorf("a spreadsheet may have cut deck %s at %d characters; use the original file", c, textfile.MaxCell))
			}
		}
		if len(decks[0])+len(decks[1]) == 1 && len(read.Cases) > 1 && All(read.Cases, hasTwoCards) {
			read.fail(t.Line, fmt.Errorf("a deck is empty, and %w", ErrColumns))
		}
		read.add(t.Name(textfile.ColumnName), war.Deal{A: decks[0], B: decks[1]}, t.Line, t.Line)
	}
	read.fail(t.Line, t.Err)
	return read
}

func hasTwoCards(c job.NamedDeal) bool { return c.Deal.Size() == 2 }
