// Package detect finds out a file's layout. It touches only the text that it is given.
//
// The json, csv and players layouts announce themselves on their first line (title.go).
// The others are bare numbers, and one file can fit several:
//
//	2 40 70       as lines,   the decks are 2 40 70 and 3 10 90 50
//	3 10 90 50    as counted, the decks are   40 70 and   10 90 50
//
// So those are read in every way that could apply, and then judged (guess.go). Reading
// the wrong deals without a word is the worst thing this package can do, so a valid
// reading is still refused if the file looks like something else (doubt.go, header.go).
package detect

import (
	"cmp"
	"errors"
	"fmt"

	"warpath/internal/deals/layout"
	"warpath/internal/textfile"
)

// Read reads a file in the given layout, or in the one that it has.
func Read(src *textfile.Source, parser *layout.Parser, named layout.Name) layout.Reading {
	isJSON := layout.StartsJSON
	if named == layout.JSON {
		isJSON = func(text []byte) bool {
			opening, _ := textfile.Bracketed(text)
			return opening != 0
		}
	}
	var announced layout.Name
	switch {
	case src.Start(isJSON, isSetContent):
		announced = layout.JSON
	case len(src.Text) == 0:
		return layout.Reading{Err: layout.ErrNoDeals}
	case isHeading(src.Text) && (hasCards(src.Text) || !layout.IsSetHeader(src.Text)) && !headsTwoColumns(src.Text):
		announced = layout.Players
	case layout.IsSetHeader(src.Text):
		announced = layout.CSV
	case headsTwoColumns(src.Text):
		return layout.Reading{Err: textfile.Locate(src.Line, 0, layout.ErrColumns)}
	}

	if named != layout.Detect && announced != layout.Detect && named != announced {
		return layout.Reading{Err: fmt.Errorf("layout is %s, but the file starts as %s does", named, announced)}
	}

	var read layout.Reading
	var doubt error
	switch announced {
	case layout.JSON:
		return layout.ReadJSON(src, parser)
	case layout.CSV:
		read = layout.ReadCSV(src, parser)
		doubt = doubtCases(read)
	case layout.Players:
		read = layout.ReadPlayers(src, parser)
	default:
		read, doubt = readBare(src, parser, named)
	}
	if named != layout.Detect {
		return read
	}
	return unless(read, cmp.Or(parser.Doubt, doubt))
}

// readBare reads a file that has nothing but cards and counts. A guess may come with a reason to doubt it.
func readBare(src *textfile.Source, parser *layout.Parser, named layout.Name) (_ layout.Reading, doubt error) {
	switch named {
	case layout.JSON:
		return layout.Reading{Err: textfile.Locate(src.Line, 0, fmt.Errorf("%w JSON: it must start with { or [", textfile.ErrMalformed))}, nil
	case layout.CSV:
		return layout.Reading{Err: textfile.Locate(src.Line, 0, errors.New("the csv layout needs a header with the columns a and b"))}, nil
	}
	rows, err := layout.ReadRows(src, parser)
	if len(rows) == 0 {
		return layout.Reading{Err: err}, nil
	}
	rows, h := underHeader(&src.Title, rows)
	switch named {
	case layout.Lines:
		return layout.AsLines(rows), nil
	case layout.Counted:
		return guessCounts(rows), nil
	case layout.Players:
		return layout.AsBlocks(rows), nil
	case layout.Pairs:
		return layout.AsPairs(rows), nil
	case layout.Detect:
		read := guess(rows)
		return read, cmp.Or(doubtRows(rows, read, h), doubtCases(read))
	}
	return layout.Reading{Err: fmt.Errorf("layout is %q, and there is none of that name", named)}, nil
}
