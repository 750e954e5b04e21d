package layout

import "warpath/internal/war"

// AsLines takes each two rows for a case.
func AsLines(rows []Row) Reading {
	read := Reading{Layout: Lines}
	for i := 0; i < len(rows) && read.IsValid(); i++ {
		switch r := rows[i]; {
		case HasWall(r):
			read.fail(r.Line, errWall)
		case i%2 == 1:
			read.add("", war.Deal{A: rows[i-1].Numbers, B: r.Numbers}, rows[i-1].Line, r.Line)
		case len(rows) == 1:
			read.fail(r.Line, ErrOneDeck)
		case i == len(rows)-1:
			read.fail(r.Line, ErrNoSecondDeck)
		}
	}
	return read
}
