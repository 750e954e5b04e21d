package deals

import (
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
