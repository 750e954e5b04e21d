package play

import (
	"fmt"
	"slices"

	"warpath/internal/war"
)

// naive plays by the letter of the rules: it remembers every position, plays
// every sub-game, and works out the score at the end.
func naive(rule Rule, deal war.Deal) Result {
	a, b := slices.Clone(deal.A), slices.Clone(deal.B)
	seen := map[string]int64{}
	for rounds := int64(0); ; rounds++ {
		position := fmt.Sprint(a, b)
		earlier, repeated := seen[position]
		seen[position] = rounds
		switch {
		case len(a) == 0:
			return Result{Outcome: Ended, Winner: war.B, Rounds: rounds, Score: naiveScore(b)}
		case len(b) == 0, repeated && rule == Recursive:
			return Result{Outcome: Ended, Winner: war.A, Rounds: rounds, Score: naiveScore(a)}
		case repeated:
			return Result{Outcome: Endless, Cycle: rounds - earlier}
		}

		x, y := a[0], b[0]
		a, b = a[1:], b[1:]
		aTakes := x > y
		if rule == Recursive && len(a) >= int(x) && len(b) >= int(y) {
			aTakes = naive(rule, war.Deal{A: a[:x], B: b[:y]}).Winner == war.A
		}
		taker, won := &a, []war.Card{x, y}
		if !aTakes {
			taker, won = &b, []war.Card{y, x}
		}
		if rule == LoserFirst {
			slices.Reverse(won)
		}
		*taker = append(*taker, won...)
	}
}

func naiveScore(cards []war.Card) (score int64) {
	for i, card := range cards {
		score += int64(card) * int64(len(cards)-i)
	}
	return score
}
