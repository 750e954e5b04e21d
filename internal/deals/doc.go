// Package deals reads and writes test sets.
//
// There is one way through:
//
//	bytes → text    text.go: gzip, the size limit, the encoding, line ends
//	text  → lines   source.go: blank lines, comments, the title
//	lines → rows    row.go for bare numbers, table.go for CSV, tokens.go for JSON
//	rows  → deals   a file for each layout, and choose.go to pick among them
//
// The json, csv and players layouts announce themselves on their first line. The
// others are bare numbers, and one file can fit several:
//
//	2 40 70       as lines,   the decks are 2 40 70 and 3 10 90 50
//	3 10 90 50    as counted, the decks are   40 70 and   10 90 50
//
// So those are read in every way that could apply, and then judged. Reading the wrong
// deals without a word is the worst thing this package can do, so a valid reading is
// still doubted if the file looks like something else (doubt.go, header.go). The
// message then says which option would settle the matter.
//
// Each limit is checked before what it bounds is kept.
package deals
