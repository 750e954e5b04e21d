package play

import (
	"encoding/json"

	"warpath/internal/war"
)

// Outcome says what became of a game.
type Outcome string

// The outcomes.
const (
	Ended   Outcome = "ended"   // a deck won
	Endless Outcome = "endless" // the game repeats for ever; never under Recursive
	Unknown Outcome = "unknown" // a limit was reached first
)

// Limit names one of the Limits.
type Limit string

// The limits that can make an outcome Unknown.
const (
	LimitWork      Limit = "work"
	LimitTotalWork Limit = "total_work"
	LimitDepth     Limit = "depth"
)

// Result is what playing a deal showed. Fields of other outcomes are zero.
type Result struct {
	Outcome Outcome
	Winner  war.Side // Ended: the deck that won
	Rounds  int64    // Ended: the rounds played, not counting those of sub-games
	Score   int64    // Ended: each of the winner's cards times its place from the bottom, summed
	Cycle   int64    // Endless: the rounds between a position on the cycle and its return
	Limit   Limit    // Unknown: the limit that was reached
}

// MarshalJSON writes null for the fields of other outcomes, except that it
// leaves out a limit that was not reached.
func (r Result) MarshalJSON() ([]byte, error) {
	wire := struct {
		Outcome Outcome   `json:"outcome"`
		Winner  *war.Side `json:"winner"`
		Rounds  *int64    `json:"rounds"`
		Score   *int64    `json:"score"`
		Cycle   *int64    `json:"cycle"`
		Limit   Limit     `json:"limit,omitempty"`
	}{Outcome: r.Outcome, Limit: r.Limit}
	switch r.Outcome {
	case Ended:
		wire.Winner, wire.Rounds, wire.Score = &r.Winner, &r.Rounds, &r.Score
	case Endless:
		wire.Cycle = &r.Cycle
	}
	return json.Marshal(wire)
}
