package view

import (
	"fmt"
	"strconv"
	"strings"
	"text/tabwriter"
	"time"
	"unicode"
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

// Name makes a name safe for a terminal: one with control characters is quoted.
func Name(name *string) string {
	if name != nil && strings.ContainsFunc(*name, func(r rune) bool { return !unicode.IsGraphic(r) }) {
		return strconv.QuoteToGraphic(*name)
	}
	return Value("%s", name)
}

func Value[T any](format string, value *T) string {
	if value == nil {
		return Unknown
	}
	return fmt.Sprintf(format, *value)
}

func Time(t *time.Time) string {
	if t == nil {
		return Unknown
	}
	return t.Local().Format(time.DateTime)
}

// Count gives a number with its noun: 1 job, 2 jobs.
func Count(n int, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", n, noun)
}
