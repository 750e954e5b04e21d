package puzzle

import (
	"fmt"
	"slices"
)

// The limits of TwoCards.
const (
	maxProducts = 1000
	maxProduct  = 1_000_000_000
)

// Pair is the first player's card and the second's.
type Pair [2]int

// Deduction is the solution of TwoCards. Its lists are in rising order.
type Deduction struct {
	// Pairs are those that the passes leave. There are none if a player would have
	// known sooner, whatever the cards.
	Pairs []Pair `json:"pairs"`
	// Known are those of Pairs with which the next player to speak knows both cards.
	Known []Pair `json:"known"`
}

// TwoCards solves the puzzle in which two players each see their own card, a
// whole number from 1 up, and both know that the cards multiply to one of the
// products. In turn, the first player first, they pass: they say that they do
// not know the other's card.
func TwoCards(products []int, passes int) (Deduction, error) {
	products = slices.Compact(slices.Sorted(slices.Values(products)))
	if err := checkRange("the count of products", len(products), 1, maxProducts); err != nil {
		return Deduction{}, err
	}
	if passes < 0 {
		return Deduction{}, fmt.Errorf("passes is %d, and must be at least 0", passes)
	}
	var pairs []Pair
	for _, product := range products {
		if err := checkRange("a product", product, 1, maxProduct); err != nil {
			return Deduction{}, err
		}
		for d := 1; d*d <= product; d++ {
			if product%d == 0 {
				pairs = append(pairs, Pair{d, product / d}, Pair{product / d, d})
			}
		}
	}
	slices.SortFunc(pairs, func(p, q Pair) int { return slices.Compare(p[:], q[:]) })
	pairs = slices.Compact(pairs)

	// Once each player has passed to no effect, no later pass has any.
	for pass, idle := 0, 0; pass < passes && idle < 2; pass++ {
		var known []Pair
		known, pairs = sift(pairs, pass%2)
		if idle++; len(known) > 0 {
			idle = 0
		}
	}
	known, _ := sift(pairs, passes%2)
	return Deduction{Pairs: pairs, Known: known}, nil
}

// sift sets apart the pairs that a player can tell from their own card.
func sift(pairs []Pair, player int) (known, unknown []Pair) {
	counts := map[int]int{}
	for _, pair := range pairs {
		counts[pair[player]]++
	}
	known, unknown = []Pair{}, []Pair{}
	for _, pair := range pairs {
		if counts[pair[player]] == 1 {
			known = append(known, pair)
		} else {
			unknown = append(unknown, pair)
		}
	}
	return known, unknown
}
