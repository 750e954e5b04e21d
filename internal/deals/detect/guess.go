package detect

import (
	"errors"
	"fmt"
	"slices"

	"warpath/internal/deals/layout"
	"warpath/internal/job"
)

// Below these numbers of cards, chance alone can make a file look as if it were counted.
const (
	fewestInARun    = 7  // for cards that run from 1 to n
	fewestInAColumn = 13 // for any cards, one a line
	fewestInACase   = 6  // of such a column, on average
)

// guess returns the one reading that rows of bare numbers can mean, or else a faulty one.
func guess(rows []layout.Row) layout.Reading {
	if slices.ContainsFunc(rows, layout.HasWall) {
		return layout.AsPairs(rows)
	}
	lines := layout.AsLines(rows)
	readings := append([]layout.Reading{lines}, layout.AsCounted(rows, layout.IsConsecutive(lines))...)
	if layout.IsPerhapsPairs(rows) {
		readings = append(readings, layout.AsPairs(rows))
	}
	if layout.IsColumn(rows) {
		readings = append(readings, layout.AsBlocks(rows))
	}

	// Step 1. Cards that run from 1 to n, or 0 to n-1, in every case are no accident.
	runs := filter(readings, layout.IsConsecutive)
	if slices.ContainsFunc(runs, func(r layout.Reading) bool { return r.Layout != layout.Counted || cards(r) >= fewestInARun }) {
		return agreed(runs)
	}
	// Step 2. If the layout with the most signs finds a fault, then the file has one.
	best, valid := strongest(readings), filter(readings, layout.Reading.IsValid)
	switch {
	case best.IsValid() || len(runs) > 0:
	case len(valid) > 0:
		return layout.Reading{Err: unclear(fmt.Errorf("read as %s, %w; mend that", best.Layout, best.Err), valid[0].Layout)}
	case best.Evidence == 1 && best.Layout == layout.Counted && len(rows)%2 == 0:
		return layout.Reading{Err: fmt.Errorf("%w (read as counted); read as lines, %w", best.Err, lines.Err)}
	default:
		return best
	}
	// Step 3. Otherwise all the layouts that fit must agree. Half of all files fit lines,
	// so it gives way to the marks of pairs, to long blocks, and to a long column with its counts.
	long := layout.IsColumn(rows) && cards(best) >= max(fewestInAColumn, fewestInACase*len(best.Cases))
	if best.IsValid() && (best.Layout != layout.Counted && best.Evidence > 0 || long) {
		valid = filter(valid, func(r layout.Reading) bool { return r.Layout != layout.Lines })
	}
	return agreed(valid)
}

// guessCounts reads rows that are known to be counted, with as many counts as fit. Every count is
// optional, but it takes cards from 1 to n to show that all are left out, and not just wrong.
func guessCounts(rows []layout.Row) layout.Reading {
	plain := layout.AsLines(rows)
	plain.Layout = layout.Counted
	readings := layout.AsCounted(rows, layout.IsConsecutive(plain))
	if runs := filter(append(readings, plain), layout.IsConsecutive); len(runs) > 0 {
		readings = runs
	}
	return strongest(readings)
}

// strongest returns the first reading with the most evidence, a valid one if there is a choice.
func strongest(readings []layout.Reading) layout.Reading {
	best := readings[0]
	for _, r := range readings[1:] {
		if r.Evidence > best.Evidence || r.Evidence == best.Evidence && r.IsValid() && !best.IsValid() {
			best = r
		}
	}
	return best
}

// agreed returns the first of some valid readings if all give the same deals.
func agreed(readings []layout.Reading) layout.Reading {
	first := readings[0]
	for _, other := range readings[1:] {
		switch {
		case slices.EqualFunc(first.Cases, other.Cases, func(a, b job.NamedDeal) bool { return a.Deal.Equal(b.Deal) }):
		case first.Layout == other.Layout:
			return layout.Reading{Err: unclear(errors.New("some numbers may be counts or cards; leave out the counts"), layout.Counted)}
		default:
			return layout.Reading{Err: unclear(fmt.Errorf("the file reads as %s and as %s, with different deals; write it as csv or json",
				first.Layout, other.Layout), first.Layout+" or "+other.Layout)}
		}
	}
	return first
}

// unclear is the error for every file that does not settle its layout. The reason ends with a way to mend the file.
func unclear(reason error, named layout.Name) error {
	return fmt.Errorf("cannot tell the layout: %w, or set layout to %s", reason, named)
}

func cards(r layout.Reading) (sum int) {
	for _, c := range r.Cases {
		sum += c.Deal.Size()
	}
	return sum
}

func filter(readings []layout.Reading, keep func(layout.Reading) bool) []layout.Reading {
	return slices.DeleteFunc(slices.Clone(readings), func(r layout.Reading) bool { return !keep(r) })
}
