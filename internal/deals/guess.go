package deals

import (
	"errors"
	"fmt"
	"slices"

	"warpath/internal/job"
)

// Below these numbers of cards, chance alone can make a file look as if it were counted.
const (
	fewestInARun    = 7  // for cards that run from 1 to n
	fewestInAColumn = 13 // for any cards, in a case that has one a line
)

// guess returns the one reading that rows of bare numbers can mean, or else a faulty one.
func guess(rows []row) reading {
	if slices.ContainsFunc(rows, hasWall) {
		return asPairs(rows)
	}
	lines := asLines(rows)
	readings := append([]reading{lines}, asCounted(rows, isConsecutive(lines))...)
	if isPerhapsPairs(rows) {
		readings = append(readings, asPairs(rows))
	}
	if isColumn(rows) {
		readings = append(readings, asBlocks(rows))
	}

	// Step 1. Cards that run from 1 to n, or 0 to n-1, in every case are no accident.
	runs := filter(readings, isConsecutive)
	if slices.ContainsFunc(runs, func(r reading) bool { return r.layout != Counted || cards(r) >= fewestInARun }) {
		return agreed(runs)
	}
	// Step 2. If the layout with the most signs finds a fault, then the file has one.
	best := strongest(readings)
	switch {
	case best.isValid() || len(runs) > 0:
	case lines.isValid():
		return reading{err: unclear(fmt.Errorf("read as %s, %w; mend that", best.layout, best.err), Lines)}
	case best.evidence == 1 && best.layout == Counted && len(rows)%2 == 0:
		return reading{err: fmt.Errorf("%w (read as counted); read as lines, %w", best.err, lines.err)}
	default:
		return best
	}
	// Step 3. Otherwise all the layouts that fit must agree. Half of all files fit lines,
	// so it gives way to the marks of pairs, to long blocks, and to a long column with its counts.
	if best.isValid() && (best.layout != Counted && best.evidence > 0 || isColumn(rows) && cards(best) >= fewestInAColumn*len(best.cases)) {
		readings = readings[1:]
	}
	return agreed(filter(readings, reading.isValid))
}

// guessCounts reads rows that are known to be counted, with as many counts as fit. Every count is
// optional, but it takes cards from 1 to n to show that all are left out, and not just wrong.
func guessCounts(rows []row) reading {
	plain := asLines(rows)
	plain.layout = Counted
	readings := asCounted(rows, isConsecutive(plain))
	if runs := filter(append(readings, plain), isConsecutive); len(runs) > 0 {
		readings = runs
	}
	return strongest(readings)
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
			return reading{err: unclear(errors.New("some numbers may be counts or cards; leave out the counts"), Counted)}
		default:
			return reading{err: unclear(fmt.Errorf("the file reads as %s and as %s, with different deals; write it as csv or json",
				first.layout, other.layout), first.layout+" or "+other.layout)}
		}
	}
	return first
}

// unclear is the error for every file that does not settle its layout. The reason ends with a way to mend the file.
func unclear(reason error, layout Layout) error {
	return fmt.Errorf("cannot tell the layout: %w, or set layout to %s", reason, layout)
}

func cards(r reading) (sum int) {
	for _, c := range r.cases {
		sum += c.Deal.Size()
	}
	return sum
}

func filter(readings []reading, keep func(reading) bool) []reading {
	return slices.DeleteFunc(slices.Clone(readings), func(r reading) bool { return !keep(r) })
}
