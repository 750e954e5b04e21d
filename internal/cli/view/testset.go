package view

import (
	"fmt"
	"slices"
	"strings"

	"warpath/internal/deals"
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

// InPassing says what a command other than check has read. Unless each file is a
// test set of its own already, it points to --each if several could be.
func InPassing(set deals.Set, each bool) string {
	text := TestSet(set, 5)
	if !each && len(slices.DeleteFunc(deals.Parts(set.Cases), func(part deals.Part) bool { return part.Cases == 1 })) > 1 {
		text += "The files make one test set, with one worst. With --each, each file has its own.\n"
	}
	return text
}
