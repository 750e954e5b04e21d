package beam

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"warpath/internal/war"
	"warpath/internal/war/wartest"
)

// replayed plays some moves from the start of a table's game.
func replayed(t *Table, moves []war.Move) *Table {
	var decks [2][]war.Card
	for deck, cards := range t.cards {
		for _, card := range cards[:t.dealt[deck]] {
			decks[deck] = append(decks[deck], war.Card(card))
		}
	}
	var again Table
	again.Reset(war.Deal{A: decks[DeckW], B: decks[DeckL]})
	for _, move := range moves {
		if again.Size(DeckW) > 0 && !again.Over() {
			again.Play(move)
		}
	}
	return &again
}

func sameWinners(a, b *Table) bool {
	return slices.Equal(a.wonIn[DeckW], b.wonIn[DeckW]) && slices.Equal(a.wonIn[DeckL], b.wonIn[DeckL])
}

// wholeCost is the cost that climbing lowers, with an even number of cards.
func wholeCost(t *Table, costs *Costs) (sum int64) {
	weigh := func(card uint16, deck int) int32 {
		if costs.Codes[card] > topOfL {
			return aboveL
		}
		return costs.weigh(costs.Codes[card], int32(deck))
	}
	for _, card := range t.cards[DeckL][t.Round():] {
		sum += int64((weigh(card, DeckW) + weigh(card, DeckL)) / 2)
	}
	swing := func(w, l uint16) int32 {
		if w > l {
			return -weigh(l, DeckL)
		}
		return weigh(w, DeckW)
	}
	w, l := t.cards[DeckW][t.Round():], t.cards[DeckL][t.Round():]
	for ; len(w) > 0 && len(l) > 0; w, l = w[2:], l[2:] {
		sum += int64(min(swing(w[0], l[0])+swing(w[1], l[1]), swing(w[0], l[1])+swing(w[1], l[0])))
	}
	for pair := range slices.Chunk(slices.Concat(w, l), 2) {
		sum += int64((weigh(slices.Min(pair), DeckW) - weigh(slices.Min(pair), DeckL)) / 2)
	}
	return sum
}

func TestClimbingLeavesARealGameWithTheSameWinners(t *testing.T) {
	t.Parallel()
	var climber Climber
	wartest.Check(t, func(t *rapid.T) {
		game, costs := drawStart(t, 300)
		before := replayed(game, game.moves)
		climber.Climb(game, costs)
		require.Equal(t, replayed(game, game.moves), game)
		require.True(t, sameWinners(before, game))
	})
}

func TestClimbingMakesTheTurnsThatReplayingWould(t *testing.T) {
	t.Parallel()
	var climber Climber
	wartest.Check(t, func(t *rapid.T) {
		game, costs := drawStart(t, 120)
		if game.Size(DeckW)%2 == 1 {
			t.Skip("an odd number of cards")
		}
		want := replayed(game, game.moves)
		for round := game.Round() % 2; round < game.Round(); round += 2 {
			for _, decks := range [][]int{{DeckW, DeckL}, {DeckW}, {DeckL}} {
				moves := slices.Clone(want.moves)
				if slices.ContainsFunc(decks, func(deck int) bool { return !want.isPair(deck, round) }) {
					continue
				}
				for _, deck := range decks {
					moves[want.wonIn[deck][round]] ^= 1
				}
				if turned := replayed(want, moves); sameWinners(want, turned) && wholeCost(turned, costs) <= wholeCost(want, costs) {
					want = turned
				}
			}
		}
		climber.Climb(game, costs)
		require.Equal(t, want.moves, game.moves)
	})
}

func TestClimbingWeakensLWithEitherParity(t *testing.T) {
	t.Parallel()
	for _, cards := range []int{400, 401, 402, 403} {
		var (
			game  Table
			costs Costs
		)
		rng := rand.New(rand.NewPCG(1, 0))
		game.Reset(wartest.Deal(cards, 1).Canonical())
		for game.Round() < 2*cards || !game.AtBlock() {
			game.Play(war.Move(rng.IntN(2)))
		}
		strength := func() (sum int) {
			for _, card := range game.cards[DeckL][game.Round():] {
				sum += int(card)
			}
			return sum
		}
		before := strength()
		costs.Set(&game, new(FirstParams), rng)
		new(Climber).Climb(&game, &costs)
		require.Less(t, strength(), before*99/100, "%d cards", cards)
	}
}
