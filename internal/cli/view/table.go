package view

import (
	"fmt"
	"strings"
	"text/tabwriter"
	"time"

	"warpath/internal/job"
	"warpath/internal/textfile"
)

// Unknown stands in a table for a value that is not known.
const Unknown = "-"

// Columns lays rows out as a table.
func Columns(rows [][]string) string {
	var text strings.Builder
	table := tabwriter.NewWriter(&text, 0, 0, 2, ' ', 0)
	for _, row := range rows {
		fmt.Fprintln(table, strings.Join(row, "\t"))
	}
	table.Flush()
	return text.String()
}

// Name shows a name that may not be known, in a way that is safe for a terminal.
func Name(name *string) string { return textfile.Printable(Value("%s", name)) }

// Value formats a value that may not be known.
func Value[T any](format string, value *T) string {
	if value == nil {
		return Unknown
	}
	return fmt.Sprintf(format, *value)
}

// Time shows a time that may not be known, in the local zone.
func Time(t *time.Time) string {
	if t == nil {
		return Unknown
	}
	return t.Local().Format(time.DateTime)
}

// Count gives a number with its noun: 1 job, 2 jobs.
func Count(n int, noun string) string { return textfile.Count(n, noun) }

// Score sums a job or a search up in one line, which starts with what its objective counts.
func Score(s job.Score, objective job.Objective) string {
	if !s.Complete() {
		return fmt.Sprintf("%d of %d cases solved", s.Solved, s.Cases)
	}
	worst, mean := fmt.Sprintf("worst %d (case %d)", s.Worst, s.WorstCase), fmt.Sprintf("mean %.1f", s.Mean())
	proven := fmt.Sprintf("%d of %d proven optimal", s.Optimal, s.Cases)
	switch objective {
	case job.Total:
		return fmt.Sprintf("total %d, %s, %s; %s", s.Total(), mean, worst, proven)
	case job.Proofs:
		return fmt.Sprintf("%s, %s, %s", proven, mean, worst)
	}
	return fmt.Sprintf("%s, %s, lower bound %d; %s", worst, mean, s.LowerBound, proven)
}
