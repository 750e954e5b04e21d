package deals

import (
	"errors"

	"warpath/internal/textfile"
	"warpath/internal/war"
)

var errOneDeck = errors.New("there is only one deck; " + textfile.CurlAdvice)

// asLines takes each two rows for a case.
func asLines(rows []row) reading {
	read := reading{layout: Lines}
	for i := 0; i < len(rows) && read.isValid(); i++ {
		switch r := rows[i]; {
		case hasWall(r):
			read.fail(r.line, errWall)
		case i%2 == 1:
			read.add("", war.Deal{A: rows[i-1].numbers, B: r.numbers}, rows[i-1].line, r.line)
		case len(rows) == 1:
			read.fail(r.line, errOneDeck)
		case i == len(rows)-1:
			read.fail(r.line, errNoSecondDeck)
		}
	}
	return read
}
