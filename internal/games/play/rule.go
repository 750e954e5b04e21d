package play

import (
	"errors"
	"slices"

	"warpath/internal/war"
)

// Rule says who takes a round, and which card goes under first.
type Rule string

// The rules.
const (
	// WinnerFirst gives the round to the higher card, and puts it under first.
	WinnerFirst Rule = "winner-first"
	// LoserFirst gives the round to the higher card, and puts it under last.
	LoserFirst Rule = "loser-first"
	// Recursive is WinnerFirst with two changes. When each deck has at least as
	// many cards left as the card it shows, the round goes to the winner of a
	// sub-game on copies of that many top cards. And when a position repeats
	// within a game, A wins that game.
	Recursive Rule = "recursive"
)

// ErrZeroCard reports a deal that the Recursive rule cannot play.
var ErrZeroCard = errors.New("card 0 has no meaning under the recursive rule; number the cards from 1")

// Rules lists the rules.
func Rules() []Rule { return []Rule{WinnerFirst, LoserFirst, Recursive} }

// Check returns ErrZeroCard if the rule cannot play a valid deal. Player.Play
// checks too; this is for refusing a test set before any of it is played.
func (r Rule) Check(deal war.Deal) error {
	if r == Recursive && (slices.Contains(deal.A, 0) || slices.Contains(deal.B, 0)) {
		return ErrZeroCard
	}
	return nil
}
