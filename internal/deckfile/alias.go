// Package deckfile has other names for parts of packages deals, solutions and textfile.
package deckfile

import (
	"warpath/internal/deals"
	"warpath/internal/solutions"
	"warpath/internal/textfile"
)

// Types.
type (
	Error     = textfile.Error
	ReadError = textfile.ReadError
	Layout    = deals.Layout
	Format    = solutions.Format
)

// Constants.
const (
	Detect, Lines, Counted, Players   = deals.Detect, deals.Lines, deals.Counted, deals.Players
	Pairs, CSV, JSON                  = deals.Pairs, deals.CSV, deals.JSON
	FormatText, FormatJSON, FormatCSV = solutions.Text, solutions.JSON, solutions.CSV
	MaxSetBytes, MaxSolutionBytes     = deals.MaxBytes, solutions.MaxBytes
)

// Functions and errors.
var (
	ErrMalformed                       = textfile.ErrMalformed
	Layouts, ParseLayout, NewSetWriter = deals.Layouts, deals.ParseLayout, deals.NewWriter
	Formats, ParseFormat               = solutions.Formats, solutions.ParseFormat
	NewSolutionWriter, NewReportWriter = solutions.NewWriter, solutions.NewReportWriter
)
