package main

import (
	"context"
	"math"
	"strings"

	"warpath/internal/bench"
	"warpath/internal/search/sweep"
)

// measureSizes returns the sweep's mean rounds for each card against the number of cards,
// as a line for hard deals and one for ordinary ones.
func measureSizes(sizes []float64, deals int, statesPerCard int64, seed uint64) ([]line, error) {
	lines := []line{{label: "Hard deals"}, {label: "Ordinary deals"}}
	for i := range lines {
		for _, cards := range sizes {
			trial := bench.Trial{Jobs: deals, Cases: 1, Cards: int(cards), Hard: i == 0, Seed: seed, States: statesPerCard * int64(cards)}
			if err := trial.Validate(); err != nil {
				return nil, err
			}
			result, err := trial.Run(context.Background(), sweep.Defaults())
			if err != nil {
				return nil, err
			}
			lines[i].points = append(lines[i].points, xy{cards, result.Worst / cards})
		}
	}
	return lines, nil
}

// sizeTable has a row for each size, and a column for each line.
func sizeTable(sizes []float64, lines []line) string {
	var text strings.Builder
	text.WriteString("| Cards |")
	for _, l := range lines {
		text.WriteString(" " + l.label + " |")
	}
	text.WriteString("\n" + strings.Repeat("|---", len(lines)+1) + "|\n")
	for i, cards := range sizes {
		text.WriteString(english.Sprintf("| %.0f |", cards))
		for _, l := range lines {
			text.WriteString(english.Sprintf(" %.2f |", l.points[i].y))
		}
		text.WriteString("\n")
	}
	return text.String()
}

func sizePlot(sizes []float64, lines []line) plot {
	const step = 0.5
	y := rangeOf(lines, "%.1f")
	for mark := step * math.Ceil(y.least/step); mark <= y.most; mark += step {
		y.marks = append(y.marks, mark)
	}
	return plot{"Rounds for each card against the number of cards", axis{sizes[0], sizes[len(sizes)-1], sizes, "%.0f"}, y, lines}
}
