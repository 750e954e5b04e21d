package layout

import (
	"errors"
	"slices"

	"warpath/internal/war"
)

var errNoPair = errors.New("the two decks must be apart by one ;, | or /")

// AsPairs takes each row for a case, with the decks on either side of its widest gap.
func AsPairs(rows []Row) Reading {
	read := Reading{Layout: Pairs}
	if slices.ContainsFunc(rows, LooksLikePair) {
		read.Evidence = len(rows)
	}
	for _, r := range rows {
		// A comma or a tab parts the decks only in a file that does so throughout.
		if r.Split == NoSplit || r.widest == gapSpace || r.widest < gapSemicolon && r.widest != rows[0].widest {
			read.fail(r.Line, errNoPair)
		} else {
			read.add("", war.Deal{A: slices.Clip(r.Numbers[:r.Split]), B: r.Numbers[r.Split:]}, r.Line, r.Line)
		}
	}
	return read
}

// LooksLikePair reports whether a row has one semicolon, and another separator between its cards.
func LooksLikePair(r Row) bool {
	return r.widest == gapSemicolon && r.Split != NoSplit && r.Kinds == 2
}

// IsPerhapsPairs reports whether the same separator stands once on every row. It may
// be a comma or a tab, in a table of two columns, if a narrower one parts the cards.
func IsPerhapsPairs(rows []Row) bool {
	kind := rows[0].widest
	return All(rows, func(r Row) bool { return r.widest == kind && r.Split != NoSplit }) &&
		(kind == gapSemicolon || slices.ContainsFunc(rows, func(r Row) bool { return r.Kinds == 2 }))
}
