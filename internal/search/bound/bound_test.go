package bound_test

import (
	"fmt"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"warpath/internal/search"
	"warpath/internal/search/bound"
	"warpath/internal/search/searchtest"
	"warpath/internal/search/sweep"
	"warpath/internal/war"
	"warpath/internal/war/wartest"
)

type cards = []war.Card

func TestBoundsWorkedOutOnPaper(t *testing.T) {
	for name, c := range map[string]struct {
		deal           war.Deal
		meetings, laps int
	}{
		"one round":                 {war.Deal{A: cards{1}, B: cards{2}}, 1, 1},
		"W takes the whole opening": {war.Deal{A: cards{9, 8, 7, 1}, B: cards{4, 5, 6}}, 3, 3},
		// L takes 10 with 50, and then shows them against 20 and 30. The 50 wins either
		// way. Only the 60 can capture it, and that is W's ninth card.
		"L's king waits for the ace": {war.Deal{A: cards{10, 20, 30, 31, 32, 33, 34, 35, 60}, B: cards{50}}, 5, 9},
		// The example in the package's comment.
		"two laps for two cards": {war.Deal{A: cards{6, 8, 3, 5}, B: cards{7, 1, 2, 4}}, 8, 12},
	} {
		t.Run(name, func(t *testing.T) {
			require.Equal(t, c.meetings, bound.OfMeetings(c.deal))
			require.Equal(t, c.laps, bound.Of(c.deal))
			require.GreaterOrEqual(t, searchtest.Shortest(c.deal), c.laps)
		})
	}
}

// A top card of W that meets higher prey may come back by another way, so the proof
// counts its laps from there. Without that, this bound is 18: true, but not proven.
func TestACardThatMayBeLostKeepsItsLaterLaps(t *testing.T) {
	require.Equal(t, 16, bound.Of(war.Deal{A: cards{11, 2, 6, 4}, B: cards{7, 5, 1, 0, 3, 9, 8, 10}}))
}

// requireSound takes a deal that deck A wins.
func requireSound(t require.TestingT, deal war.Deal) {
	shortest, got := searchtest.Shortest(deal), bound.Of(deal)
	if got < 1 || min(got, searchtest.Depth()) > shortest || (got-len(deal.B))%2 != 0 {
		require.Failf(t, "wrong bound", "%v has the bound %d and a shortest game of %d", deal, got, shortest)
	}
}

func TestBoundHoldsOnEveryTinyDeal(t *testing.T) {
	t.Parallel()
	for n := 2; n <= searchtest.Scale(6, 8); n++ {
		for deal := range searchtest.Every(n) {
			requireSound(t, deal)
		}
	}
}

func TestBoundHoldsOnEveryShape(t *testing.T) {
	t.Parallel()
	for deal := range searchtest.Shapes(7, 10, searchtest.Scale(3, 100)) {
		requireSound(t, deal)
	}
	for deal := range searchtest.Shapes(11, searchtest.MaxCards, searchtest.Scale(1, 5)) {
		requireSound(t, deal)
	}
}

func TestBoundIgnoresSidesAndCardValues(t *testing.T) {
	t.Parallel()
	wartest.Check(t, func(t *rapid.T) {
		deal := wartest.Deals(2, 200).Draw(t, "deal")
		require.Equal(t, bound.Of(deal), bound.Of(war.Deal{A: deal.B, B: deal.A}))
		require.Equal(t, bound.Of(deal), bound.Of(deal.Canonical()))
	})
}

func pairAt(d *bound.Deck, round int) bool { return round >= d.Dealt && (round-d.Dealt)%2 == 0 }

func turn(d *bound.Deck, round int) { slices.Reverse(d.Cards[round : round+2]) }

// leastEnd plays every way up to a round, and returns the least that L's end can be.
func leastEnd(p bound.Position, until int) int {
	if p.Round == until {
		return len(p.L.Cards)
	}
	least := war.MaxRounds
	for _, turnW := range []bool{false, true} {
		for _, turnL := range []bool{false, true} {
			if turnW && !pairAt(&p.W, p.Round) || turnL && !pairAt(&p.L, p.Round) {
				continue
			}
			next := p
			next.W.Cards, next.L.Cards = slices.Clone(p.W.Cards), slices.Clone(p.L.Cards)
			if turnW {
				turn(&next.W, p.Round)
			}
			if turnL {
				turn(&next.L, p.Round)
			}
			next.Play()
			least = min(least, leastEnd(next, until))
		}
	}
	return least
}

func TestMeetingsGiveTheFewestWinsOfAnyPlay(t *testing.T) {
	t.Parallel()
	wartest.Check(t, func(t *rapid.T) {
		deal := wartest.Deals(2, 20).Draw(t, "deal")
		var p bound.Position
		p.Open(deal)
		require.Equal(t, leastEnd(p, p.Known()), bound.OfMeetings(deal))
	})
}

// requireNotRefuted fails if the bound denies a game at any of its positions.
func requireNotRefuted(t *testing.T, prover *bound.Prover, game searchtest.Game) {
	t.Helper()
	var position bound.Position
	position.Open(game.Deal)
	for opening := position.Round; !position.Over(); position.Play() {
		if !position.Aligned() || (position.Round-opening)%2 == 0 {
			if prover.Refutes(&position, game.Rounds()) || position.Round == opening && prover.Bound(&position) > game.Rounds() {
				t.Fatalf("%v has a game of %d rounds, which is denied at round %d", game.Deal, game.Rounds(), position.Round)
			}
		}
		// The order of a won pair is open, so the position need only learn it in time.
		show(&position.W, position.Round, game.W)
		show(&position.L, position.Round, game.L)
	}
}

// show turns the pair that a deck plays in a round, if the game showed its second card.
func show(deck *bound.Deck, round int, shown []uint16) {
	if deck.Cards[round] != shown[round] {
		turn(deck, round)
	}
}

func TestBoundHoldsAllAlongGamesOfQuickCaptures(t *testing.T) {
	t.Parallel()
	var prover bound.Prover
	for game := range searchtest.Games(5, 40, searchtest.Scale(10_000, 1_000_000)) {
		requireNotRefuted(t, &prover, game)
	}
}

// The bound is tight near the end of a good game, where the top cards are in all
// sorts of places. So this finds faults that the start of a large deal never would.
func TestBoundHoldsAllAlongTheSweepsGames(t *testing.T) {
	t.Parallel()
	strategy := sweep.New()
	var prover bound.Prover
	for seed := range searchtest.Scale(120, 5000) {
		n := 13 + seed%120
		split := []int{n / 2, n / 2, 1 + seed%(n-1)}[seed/2%3]
		deal := searchtest.Hard(n, split, seed%7, uint64(seed))
		moves := strategy.Improve(t.Context(), search.Task{Deal: deal, Seed: 1}).Moves
		require.NoError(t, war.Replay(deal, moves))
		requireNotRefuted(t, &prover, searchtest.Played(deal, moves))
	}
}

func TestBoundOnTheStandardSet(t *testing.T) {
	t.Parallel()
	var known, full, highest int
	for deal := range war.StandardSet.Deals() {
		got := bound.Of(deal)
		known, full, highest = known+bound.OfMeetings(deal), full+got, max(highest, got)
	}
	n := float64(war.StandardSet.Cases)
	require.InDelta(t, 1402, float64(known)/n, 0.5)
	require.InDelta(t, 1753, float64(full)/n, 0.5, "docs/proofs.md gives this mean")
	require.Equal(t, 2372, highest, "docs/proofs.md gives this bound")
}

func TestBoundOnTheLargestDeals(t *testing.T) {
	t.Parallel()
	const n = war.MaxCards
	ascending := make(cards, n)
	for i := range ascending {
		ascending[i] = war.Card(i)
	}
	require.Equal(t, n/2, bound.Of(war.Deal{A: ascending[:n/2], B: ascending[n/2:]}))

	// The highest card takes the 0, which must then lose to the 1 or the 2.
	require.Equal(t, n+1, bound.Of(war.Deal{A: ascending[:n-1], B: ascending[n-1:]}))

	// L's one card waits for the highest, which is at the bottom of W.
	w := append(slices.Clone(ascending[:n-2]), n-1)
	require.Equal(t, n-1, bound.Of(war.Deal{A: w, B: cards{n - 2}}))

	for _, n := range []int{n, n - 1} {
		deal := searchtest.Hard(n, n/2, 9, 1)
		require.Greater(t, bound.Of(deal), 2*n, "nine top cards take several laps")
	}
}

func BenchmarkOf(b *testing.B) {
	for _, n := range []int{1000, 999, war.MaxCards} {
		b.Run(fmt.Sprint(n), func(b *testing.B) {
			deals := slices.Collect(war.Recipe{Cases: 100, Cards: n, Seed: 1}.Deals())
			b.ReportAllocs()
			for i := 0; b.Loop(); i++ {
				bound.Of(deals[i%len(deals)])
			}
		})
	}
}
