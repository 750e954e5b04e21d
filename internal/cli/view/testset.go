package view

import (
	"fmt"
	"slices"
	"strings"

	"warpath/internal/deals"
	"warpath/internal/job"
	"warpath/internal/textfile"
)

// TestSet says what was read, with up to so many of the lines that were skipped.
func TestSet(set deals.Set, skipped int) string {
	var text strings.Builder
	fmt.Fprintf(&text, "Read %s of ", Count(len(set.Cases), "case"))
	least, most, _ := set.Cards()
	if least < most {
		fmt.Fprintf(&text, "%d to ", least)
	}
	fmt.Fprintf(&text, "%d cards", most)
	if set.Files > 0 {
		fmt.Fprintf(&text, " from %s", Count(set.Files, "file"))
	}
	fmt.Fprintf(&text, ", in the layout %s", set.Layouts[0])
	for _, layout := range set.Layouts[1:] {
		fmt.Fprintf(&text, " and %s", layout)
	}
	text.WriteString(".\n")
	for _, line := range set.Skipped[:min(skipped, len(set.Skipped))] {
		fmt.Fprintf(&text, "Skipped line %d", line.Line)
		if line.File != "" {
			fmt.Fprintf(&text, " of %s", textfile.Printable(line.File))
		}
		fmt.Fprintf(&text, ": %q\n", line.Text)
	}
	if more := len(set.Skipped) - skipped; more > 0 {
		fmt.Fprintf(&text, "Skipped %s, which 'warpath check' lists.\n", Count(more, "more line"))
	}
	return text.String()
}

// SkippedInPassing is how many skipped lines a command other than check shows.
const SkippedInPassing = 5

// LeftOut names the files that were not read as deals.
func LeftOut(files []string) string {
	if len(files) == 0 {
		return ""
	}
	names := make([]string, len(files))
	for i, file := range files {
		names[i] = textfile.Printable(file)
	}
	return fmt.Sprintf("Left out %s: %s\n", Count(len(files), "file"), strings.Join(names, ", "))
}

// EachHint says that --each exists, if several of a test set's files could be test sets of their own.
func EachHint(cases []job.NamedDeal) string {
	if len(slices.DeleteFunc(deals.Parts(cases), func(part deals.Part) bool { return part.Cases == 1 })) < 2 {
		return ""
	}
	return "The files make one test set, with one worst. With --each, each file has its own.\n"
}
