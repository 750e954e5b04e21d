package deals

import (
	"errors"
	"slices"

	"warpath/internal/war"
)

var errNoPair = errors.New("the two decks must be apart by one ;, | or /")

// asPairs takes each row for a case, with the decks on either side of its widest gap.
func asPairs(rows []row) reading {
	read := reading{layout: Pairs}
	if slices.ContainsFunc(rows, looksLikePair) {
		read.evidence = len(rows)
	}
	for _, r := range rows {
		// A comma or a tab parts the decks only in a file that does so throughout.
		if r.split == noSplit || r.widest == gapSpace || r.widest < gapSemicolon && r.widest != rows[0].widest {
			read.fail(r.line, errNoPair)
		} else {
			read.add("", war.Deal{A: slices.Clip(r.numbers[:r.split]), B: r.numbers[r.split:]}, r.line, r.line)
		}
	}
	return read
}

// looksLikePair reports whether a row has one semicolon, and another separator between its cards.
func looksLikePair(r row) bool {
	return r.widest == gapSemicolon && r.split != noSplit && r.kinds == 2
}

// isPerhapsPairs reports whether the same separator stands once on every row. It may
// be a comma or a tab, in a table of two columns, if a narrower one parts the cards.
func isPerhapsPairs(rows []row) bool {
	kind := rows[0].widest
	return all(rows, func(r row) bool { return r.widest == kind && r.split != noSplit }) &&
		(kind == gapSemicolon || slices.ContainsFunc(rows, func(r row) bool { return r.kinds == 2 }))
}
