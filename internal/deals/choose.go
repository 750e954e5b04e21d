package deals

import (
	"cmp"
	"errors"
	"fmt"

	"warpath/internal/textfile"
)

// choose reads a file in the given layout, or in the one that it has.
func choose(src *textfile.Source, parser *rowParser, layout Layout) reading {
	if _, err := ParseLayout(string(layout)); err != nil {
		return reading{err: err}
	}
	isJSON := startsJSON
	if layout == JSON {
		isJSON = func(text []byte) bool {
			opening, _ := textfile.Bracketed(text)
			return opening != 0
		}
	}
	var announced Layout
	switch {
	case src.Start(isJSON, isSetContent):
		announced = JSON
	case len(src.Text) == 0:
		return reading{err: errNoDeals}
	case isHeading(src.Text) && (hasCards(src.Text) || !isSetHeader(src.Text)) && !headsTwoColumns(src.Text):
		announced = Players
	case isSetHeader(src.Text):
		announced = CSV
	case headsTwoColumns(src.Text):
		return reading{err: textfile.Locate(src.Line, 0, errColumns)}
	}

	if layout != Detect && announced != Detect && layout != announced {
		return reading{err: fmt.Errorf("layout is %s, but the file starts as %s does", layout, announced)}
	}

	var read reading
	var doubt error
	switch {
	case announced == JSON:
		return readJSON(src, parser)
	case announced == CSV:
		read = readCSV(src, parser)
		doubt = doubtCases(read)
	case announced == Players:
		read = readPlayers(src, parser)
	default:
		read, doubt = readBare(src, parser, layout)
	}
	if layout != Detect {
		return read
	}
	return unless(read, cmp.Or(parser.doubt, doubt))
}

// readBare reads a file that has nothing but cards and counts. A guess may come with a reason to doubt it.
func readBare(src *textfile.Source, parser *rowParser, layout Layout) (_ reading, doubt error) {
	switch layout {
	case JSON:
		return reading{err: textfile.Locate(src.Line, 0, fmt.Errorf("%w JSON: it must start with { or [", textfile.ErrMalformed))}, nil
	case CSV:
		return reading{err: textfile.Locate(src.Line, 0, errors.New("the csv layout needs a header with the columns a and b"))}, nil
	}
	rows, err := readRows(src, parser)
	if err != nil || len(rows) == 0 {
		return reading{err: err}, nil
	}
	rows, h := underHeader(&src.Title, rows)
	switch layout {
	case Lines:
		return asLines(rows), nil
	case Counted:
		return guessCounts(rows), nil
	case Players:
		return asBlocks(rows), nil
	case Pairs:
		return asPairs(rows), nil
	}
	read := guess(rows)
	return read, cmp.Or(doubtRows(rows, read, h), doubtCases(read))
}
