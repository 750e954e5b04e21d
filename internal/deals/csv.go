package deals

import (
	"fmt"
	"slices"

	"warpath/internal/job"
	"warpath/internal/textfile"
	"warpath/internal/war"
)

func isSetHeader(text []byte) bool {
	return textfile.FindSeparator(text, textfile.ColumnA, textfile.ColumnB) != 0
}

func readCSV(src *textfile.Source, parser *rowParser) reading {
	read := reading{layout: CSV}
	t := textfile.NewTable(src, textfile.ColumnA, textfile.ColumnB)
	for read.isValid() && t.Next() {
		var decks [2][]war.Card
		for i, c := range [2]textfile.Column{textfile.ColumnA, textfile.ColumnB} {
			cards, err := parser.deck([]byte(t.Cell(c)), t.Line)
			read.fail(t.Line, err)
			decks[i] = slices.Clone(cards)
		}
		if len(decks[0])+len(decks[1]) == 1 && len(read.cases) > 1 && all(read.cases, hasTwoCards) {
			read.fail(t.Line, fmt.Errorf("a deck is empty, and %w", errColumns))
		}
		read.add(t.Name(textfile.ColumnName), war.Deal{A: decks[0], B: decks[1]}, t.Line, t.Line)
	}
	read.fail(t.Line, t.Err)
	return read
}

func hasTwoCards(c job.NamedDeal) bool { return c.Deal.Size() == 2 }
