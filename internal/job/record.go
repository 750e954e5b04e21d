package job

import "time"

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
