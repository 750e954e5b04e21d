package job

import (
	"time"

	"warpath/internal/war"
)

// What a case's Strategy says when no search of this job found its solution.
const (
	FromImport = "import"
	FromReuse  = "reuse"
)

// NamedDeal is a deal of a test set, with its name if it has one.
type NamedDeal struct {
	Name string
	Deal war.Deal

	// File is the file that the deal came from, as a path within its test set. It is
	// empty if the test set is a single file. The cases of a file are consecutive.
	File string
}

// CaseSummary is a case without its decks and moves.
type CaseSummary struct {
	Number int // from 1
	Name   string
	File   string // as in NamedDeal
	Cards  int    // in both decks
	Winner war.Side
	Standing
	Strategy string // how the solution came into this job; empty while unsolved
	FoundBy  string // the strategy or the import's source that first found it, in any job
	Attempts int64

	// Digest is the key of the deal's record, in hexadecimal. It is equal for deals
	// that differ only in the order of the decks or in the cards' labels.
	Digest string
	Record Record
}

// Case is a deal of a job and all that is known about it.
type Case struct {
	CaseSummary
	Deal  war.Deal
	Moves war.Moves // empty while unsolved
}

// Solution is the moves of one case, as exported or imported.
type Solution struct {
	Number int
	Moves  war.Moves // empty for an unsolved case; an import skips those

	// These are for the readers of an export, and an import has none of them.
	Name       string
	FoundBy    string
	LowerBound int

	// A record also has these.
	SetBy string // the user who first reached this length; empty on a service without users
	SetAt time.Time
}

// Record is the shortest known game of a deal, without its moves, and the best
// bound that a search has proven. It belongs to the deal, and outlives every job.
// Its Length is 0 if no game is known.
type Record struct {
	Standing
	FoundBy string // the strategy or the import's source

	// SetBy is the user whose job or import first reached this length, and SetAt is
	// when. Neither is known for a game that was stored before there were records.
	SetBy string
	SetAt time.Time
}

// RecordSummary sums up the records of a job's deals.
type RecordSummary struct {
	Known  int // cases whose deal has a record
	Beaten int // of those, the ones for which the job has a longer game, or none

	// Version changes whenever one of the records does.
	Version string
}
