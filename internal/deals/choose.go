package deals

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"warpath/internal/job"
	"warpath/internal/textfile"
	"warpath/internal/war"
)

// choose reads a file in the given layout, or in the one that it has.
func choose(src *textfile.Source, parser *rowParser, layout Layout) reading {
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

	var read reading
	switch {
	case layout != Detect && announced != Detect && layout != announced:
		read.err = fmt.Errorf("layout is %s, but the file starts as %s does", layout, announced)
	case announced == JSON:
		return readJSON(src, parser)
	case announced == CSV:
		read = readCSV(src, parser)
	case announced == Players:
		read = readPlayers(src, parser)
	case layout == JSON:
		read.err = textfile.Locate(src.Line, 0, fmt.Errorf("%w JSON: it must start with { or [", textfile.ErrMalformed))
	case layout == CSV:
		read.err = textfile.Locate(src.Line, 0, errors.New("the csv layout needs a header with the columns a and b"))
	default:
		read = chooseBare(src, parser, layout)
	}
	if layout == Detect && read.isValid() {
		return read.unless(doubtCases(read, announced, parser))
	}
	return read
}

// chooseBare reads a file that has nothing but cards and counts.
func chooseBare(src *textfile.Source, parser *rowParser, layout Layout) reading {
	rows, err := readRows(src, parser)
	if err != nil || len(rows) == 0 {
		return reading{err: err}
	}
	rows, doubt := underHeader(&src.Title, rows)
	switch layout {
	case Detect:
		return detect(rows, doubt)
	case Lines:
		return asLines(rows)
	case Counted:
		return bestCounted(rows)
	case Players:
		return asBlocks(rows)
	case Pairs:
		return asPairs(rows)
	}
	_, err = ParseLayout(string(layout))
	return reading{err: err}
}

// detect returns the one reading that the rows can mean, or else a faulty one.
// doubt is a reason not to take them for lines.
func detect(rows []row, doubt error) reading {
	if slices.ContainsFunc(rows, hasWall) {
		return asPairs(rows)
	}
	lines := asLines(rows)
	fitsLines := lines.isValid() // though it may be doubted
	if !lines.isConsecutive() {
		lines = lines.unless(cmp.Or(doubt, doubtLines(rows, lines)))
	}
	readings := append([]reading{lines}, asCounted(rows, lines.isConsecutive())...)
	if isPerhapsPairs(rows) {
		readings = append(readings, asPairs(rows))
	}
	if isColumn(rows) {
		readings = append(readings, columnAsBlocks(rows))
	}

	// Step 1. Cards that run from 1 to n, or 0 to n-1, in every case are no accident.
	if sure := filter(readings, reading.isConsecutive); len(sure) > 0 {
		return agreed(sure)
	}
	// Step 2. If the layout with the most signs finds a fault, then the file has one.
	best := strongest(readings)
	switch {
	case best.isValid():
		// Step 3. Otherwise all the layouts that fit must agree.
		return agreed(filter(readings, reading.isValid))
	case best.layout == Lines:
	case fitsLines:
		best.err = fmt.Errorf("%w; if the layout is not %s, set layout to lines", best.err, best.layout)
	case best.evidence == 1 && best.layout == Counted && len(rows)%2 == 0:
		best.err = fmt.Errorf("%w (read as counted); read as lines, %w", best.err, lines.err)
	}
	return best
}

// strongest returns the first reading with the most evidence, a valid one if there is a choice.
func strongest(readings []reading) reading {
	best := readings[0]
	for _, r := range readings[1:] {
		if r.evidence > best.evidence || r.evidence == best.evidence && r.isValid() && !best.isValid() {
			best = r
		}
	}
	return best
}

// agreed returns the first of some valid readings if all give the same deals.
func agreed(readings []reading) reading {
	first := readings[0]
	for _, other := range readings[1:] {
		switch {
		case slices.EqualFunc(first.cases, other.cases, func(a, b job.NamedDeal) bool { return a.Deal.Equal(b.Deal) }):
		case first.layout == other.layout:
			return reading{err: errors.New("the first number of each deck may be its size or a card; " +
				"set layout to counted if it is the size, or leave out the counts and set layout to lines")}
		default:
			return reading{err: fmt.Errorf("the file reads as %s and as %s, with different deals; set layout to one of them",
				first.layout, other.layout)}
		}
	}
	return first
}

func (r reading) isValid() bool { return r.err == nil }

func (r reading) isConsecutive() bool {
	return r.isValid() && all(r.cases, func(c job.NamedDeal) bool { return isConsecutive(c.Deal) })
}

// isConsecutive reports whether a valid deal's cards are 1 to n, or 0 to n-1, or a whole pack.
func isConsecutive(d war.Deal) bool {
	lowest, highest := min(slices.Min(d.A), slices.Min(d.B)), max(slices.Max(d.A), slices.Max(d.B))
	return (lowest == 0 || lowest == 1 || isPlayingCard(lowest) && d.Size() == war.PackSize) && int(highest-lowest) == d.Size()-1
}

func filter(readings []reading, keep func(reading) bool) []reading {
	return slices.DeleteFunc(slices.Clone(readings), func(r reading) bool { return !keep(r) })
}
