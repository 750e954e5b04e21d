package sweep

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"warpath/internal/search"
	"warpath/internal/search/searchtest"
	"warpath/internal/search/sweep/beam"
	"warpath/internal/war"
	"warpath/internal/war/wartest"
)

func TestSolvesAndShortensAnyDeal(t *testing.T) {
	t.Parallel()
	s := New()
	wartest.Check(t, func(rt *rapid.T) {
		task := search.Task{Deal: wartest.Deals(2, 200).Draw(rt, "deal")}
		for task.Attempts = range 6 {
			task.Seed = rapid.Uint64().Draw(rt, "seed")
			moves := s.Improve(t.Context(), task).Moves
			if task.Attempts == 0 || moves.Len() > 0 {
				require.NoError(rt, war.Replay(task.Deal, moves))
				require.True(rt, moves.Beats(task.Best))
				task.Best = moves
			}
		}
	})
}

func TestSolvesDealsWithAnOrderToThem(t *testing.T) {
	t.Parallel()
	s := New()
	for _, n := range []int{2, 3, 4, 5, 64, 1025, war.MaxCards} {
		rising := make([]war.Card, n)
		for i := range rising {
			rising[i] = war.Card(i)
		}
		falling := slices.Clone(rising)
		slices.Reverse(falling)
		for _, deal := range []war.Deal{
			{A: rising[n-1:], B: rising[:n-1]},
			{A: falling[:1], B: falling[1:]},
			{A: rising[:1], B: rising[1:]},
			{A: slices.Concat(rising[:(n-1)/2], falling[:1]), B: rising[(n-1)/2 : n-1]},
		} {
			require.NoError(t, war.Replay(deal, s.Improve(t.Context(), search.Task{Deal: deal}).Moves), "%d cards", n)
		}
	}
}

// improve makes some attempts on a deal, and returns the best game and the states used.
func improve(t *testing.T, s *Sweep, deal war.Deal, attempts int) (best war.Moves, states int64) {
	for attempt := range attempts {
		result := s.Improve(t.Context(), search.Task{Deal: deal, Best: best, Attempts: attempt, Seed: uint64(attempt)})
		if states += result.States; result.Moves.Len() > 0 {
			require.NoError(t, war.Replay(deal, result.Moves))
			best = result.Moves
		}
	}
	return best, states
}

func hardDeal(cards int, seed uint64) war.Deal {
	return wartest.Deal(cards, seed).Hardened(8, rand.New(rand.NewPCG(seed, 0)))
}

func TestAttemptsShortenHardDealsOfEitherParity(t *testing.T) {
	t.Parallel()
	for _, cards := range []int{399, 400} {
		var first, later int
		for seed := range uint64(4) {
			one, _ := improve(t, New(), hardDeal(cards, seed), 1)
			many, _ := improve(t, New(), hardDeal(cards, seed), 10)
			first, later = first+one.Len(), later+many.Len()
		}
		require.Less(t, later, first*9/10)
		require.Less(t, later, 4*5*cards, "a hard deal takes about four rounds a card")
	}
}

func TestStopsPromptly(t *testing.T) {
	t.Parallel()
	ctx, pause := searchtest.EndsAtPause(t.Context(), 3)
	result := New().Improve(ctx, search.Task{Deal: wartest.Deal(war.MaxCards, 1), Pause: pause})
	require.Zero(t, result.Moves.Len())
	require.Less(t, result.States, int64(3*pollBlocks*beam.MaxWidth))
}

func TestEveryAttemptSearchesAShortGame(t *testing.T) {
	t.Parallel()
	for deal := range (war.Recipe{Cases: 4, Cards: 1000, Split: 60}).Deals() {
		s := New()
		best, _ := improve(t, s, deal, 1)
		for attempt := 1; attempt < 20; attempt++ {
			result := s.Improve(t.Context(), search.Task{Deal: deal, Best: best, Attempts: attempt, Seed: uint64(attempt)})
			require.Positive(t, result.States, "attempt %d on a game of %d rounds", attempt, best.Len())
		}
	}
}

// The policy must be fitted again whenever the features or the parameters change.
func TestThePolicyShortensGames(t *testing.T) {
	t.Parallel()
	without := Defaults()
	without.Trust = 0
	var gain int
	for seed := range uint64(24) {
		plain, _ := improve(t, NewWith(without), hardDeal(600, seed), 6)
		guided, _ := improve(t, New(), hardDeal(600, seed), 6)
		gain += plain.Len() - guided.Len()
	}
	require.Positive(t, gain)
}

func TestAimingShortensFirstSolutions(t *testing.T) {
	t.Parallel()
	without := Defaults()
	without.FirstAiming.Victims = 0
	plain, aiming := NewWith(without), New()
	var before, after int
	for seed := range uint64(64) {
		deal := wartest.Deal(1000, seed).Hardened(2, rand.New(rand.NewPCG(seed, 0)))
		one, _ := improve(t, plain, deal, 1)
		other, _ := improve(t, aiming, deal, 1)
		before, after = before+one.Len(), after+other.Len()
	}
	require.Less(t, after, before*99/100)
}

func TestQuickToursReachGoodGamesForFewerStates(t *testing.T) {
	t.Parallel()
	without := Defaults()
	without.Quick = 0
	var retried, quick int
	var quickStates, fullStates int64
	for seed := range uint64(12) {
		deal := hardDeal(1000, seed)
		before, spent := improve(t, New(), deal, 2)
		after, states := improve(t, New(), deal, 3)
		_, full := improve(t, NewWith(without), deal, 3)
		retried, quick = retried+before.Len(), quick+after.Len()
		quickStates, fullStates = quickStates+states-spent, fullStates+full-spent
	}
	require.Less(t, quick, retried*19/20)
	require.Less(t, quickStates, fullStates*2/3)
}

func TestClimbingShortensGames(t *testing.T) {
	t.Parallel()
	without := Defaults()
	without.Climbs = 0
	var gain int
	for seed := range uint64(48) {
		plain, _ := improve(t, NewWith(without), hardDeal(401, seed), 8)
		climbed, _ := improve(t, New(), hardDeal(401, seed), 8)
		gain += plain.Len() - climbed.Len()
	}
	require.Positive(t, gain)
}

func TestAimingShortensLargeDealsOfEitherParity(t *testing.T) {
	t.Parallel()
	without := Defaults()
	without.Aiming.Victims = 0
	for _, cards := range []int{7999, 8000} {
		var plain, aimed int
		for seed := range uint64(3) {
			one, _ := improve(t, NewWith(without), hardDeal(cards, seed), 5)
			other, _ := improve(t, New(), hardDeal(cards, seed), 5)
			plain, aimed = plain+one.Len(), aimed+other.Len()
		}
		require.Less(t, aimed, plain*96/100, "%d cards", cards)
	}
}
