package deals

import (
	"fmt"
	"slices"

	"warpath/internal/deals/layout"
)

// Layout is a way of writing a test set.
type Layout = layout.Name

// The layouts. Detect is none of them: it asks the reader to find out.
const (
	Detect  = layout.Detect
	Lines   = layout.Lines
	Counted = layout.Counted
	Players = layout.Players
	Pairs   = layout.Pairs
	CSV     = layout.CSV
	JSON    = layout.JSON
)

// Layouts lists the layouts.
func Layouts() []Layout { return []Layout{Lines, Counted, Players, Pairs, CSV, JSON} }

// ParseLayout returns the layout of that name, or Detect for no name.
func ParseLayout(name string) (Layout, error) {
	if named := Layout(name); named == Detect || slices.Contains(Layouts(), named) {
		return named, nil
	}
	return Detect, fmt.Errorf("layout is %q, and must be lines, counted, players, pairs, csv or json", name)
}
