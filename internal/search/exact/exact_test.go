package exact

import (
	"context"
	"fmt"
	"math"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"warpath/internal/search"
	"warpath/internal/search/bound"
	"warpath/internal/search/searchtest"
	"warpath/internal/war"
	"warpath/internal/war/wartest"
)

type cards = []war.Card

// attemptWork is the size of the largest attempts.
const attemptWork = leastWork * mostSteps

// prove makes attempts of a given size until one finds a shortest solution. It
// checks the solution, and returns its length and the states of all the attempts.
func prove(t require.TestingT, e *Exact, deal war.Deal, work int) (length int, states int64) {
	task := search.Task{Deal: deal}
	for {
		result := e.improve(context.Background(), task, work)
		if states += e.tree.states; result.Bound > 50*deal.Size() {
			require.Failf(t, "the search has missed every game", "on %v", deal)
		}
		if result.Bound < task.Bound {
			require.Failf(t, "the bound fell", "from %d to %d on %v", task.Bound, result.Bound, deal)
		}
		task.Bound = result.Bound
		if result.Moves.Len() > 0 {
			require.NoError(t, war.Replay(deal, result.Moves), deal)
			require.Equal(t, result.Moves.Len(), result.Bound, deal)
			return result.Bound, states
		}
	}
}

func requireShortest(t require.TestingT, e *Exact, deal war.Deal) {
	length, _ := prove(t, e, deal, attemptWork)
	require.Equal(t, searchtest.Shortest(deal), min(length, searchtest.Depth()), deal)
}

func TestAgreesWithBreadthFirstSearchOnEveryTinyDeal(t *testing.T) {
	t.Parallel()
	e := New()
	for n := 2; n <= searchtest.Scale(6, 8); n++ {
		for deal := range searchtest.Every(n) {
			requireShortest(t, e, deal)
		}
	}
}

func TestAgreesWithBreadthFirstSearchOnEveryShape(t *testing.T) {
	t.Parallel()
	e := New()
	for deal := range searchtest.Shapes(7, 10, searchtest.Scale(3, 101)) {
		requireShortest(t, e, deal)
	}
	for deal := range searchtest.Shapes(11, searchtest.MaxCards, searchtest.Scale(1, 6)) {
		requireShortest(t, e, deal)
	}
	wartest.Check(t, func(t *rapid.T) {
		requireShortest(t, e, wartest.Deals(2, 9).Draw(t, "deal"))
	})
}

// endsWithin is the plain twin of the search. It tries every order of every pair that
// is shown, and has no sets of cards, no witness and no pieces.
func endsWithin(p *bound.Position, prover *bound.Prover, limit int) bool {
	round, endW, endL := p.Round, len(p.W.Cards), len(p.L.Cards)
	if p.Over() {
		return round <= limit
	}
	if midBlock := p.Aligned() && (endL-round)%2 == 1; !midBlock && prover.Bound(p) > limit {
		return false
	}
	orders := func(d *bound.Deck, play func() bool) bool {
		if found := play(); found || round < d.Dealt || (round-d.Dealt)%2 != 0 {
			return found
		}
		slices.Reverse(d.Cards[round : round+2])
		return play()
	}
	return orders(&p.W, func() bool {
		return orders(&p.L, func() bool {
			p.Play()
			found := endsWithin(p, prover, limit)
			p.Round, p.W.Cards, p.L.Cards = round, p.W.Cards[:endW], p.L.Cards[:endL]
			return found
		})
	})
}

// The shortcuts do little until deals are too large for a breadth-first search.
func TestNoShorterGameEscapesTheShortcuts(t *testing.T) {
	t.Parallel()
	e := New()
	var (
		position bound.Position
		prover   bound.Prover
	)
	for deal := range searchtest.Shapes(11, searchtest.Scale(19, 22), searchtest.Scale(3, 30)) {
		length, _ := prove(t, e, deal, attemptWork)
		position.Open(deal)
		require.False(t, endsWithin(&position, &prover, length-2), "%v has a game under %d rounds", deal, length)
	}
}

// These games are often the only ones so short, and many have cards that share a bit.
func TestFindsAGameAsShortAsAKnownOne(t *testing.T) {
	t.Parallel()
	e := New()
	for game := range searchtest.Games(12, 2*setBits, searchtest.Scale(1000, 100_000)) {
		if game.Rounds() > MaxRounds {
			continue
		}
		result := e.Improve(t.Context(), search.Task{Deal: game.Deal})
		require.LessOrEqual(t, result.Bound, game.Rounds(), game.Deal)
		if result.Moves.Len() > 0 {
			require.NoError(t, war.Replay(game.Deal, result.Moves), game.Deal)
		}
	}
}

func TestTheTreeDecidesWhatTheWitnessGivesUpOn(t *testing.T) {
	t.Parallel()
	e, impatient := New(), New()
	impatient.tree.witness.patience = 0
	for deal := range searchtest.Shapes(13, 18, 2) {
		want, _ := prove(t, e, deal, attemptWork)
		got, _ := prove(t, impatient, deal, 100)
		require.Equal(t, want, got, deal)
	}
}

func TestTheSmallestAttemptsReachTheSameProof(t *testing.T) {
	t.Parallel()
	e := New()
	for deal := range searchtest.Shapes(13, 14, 2) {
		want, _ := prove(t, e, deal, attemptWork)
		got, _ := prove(t, e, deal, 1)
		require.Equal(t, want, got, deal)
	}
}

func TestProofsGoOnBetweenAttemptsOnOtherDeals(t *testing.T) {
	t.Parallel()
	const work = 1500
	e := New()
	var tasks []search.Task
	var wanted []int
	var alone, together int64
	for seed := range uint64(8) {
		deal := searchtest.Hard(26, 13, 3, seed)
		length, states := prove(t, e, deal, attemptWork)
		tasks, wanted, alone = append(tasks, search.Task{Deal: deal}), append(wanted, length), alone+states
	}

	attempts := 0
	for open := len(tasks); open > 0; {
		for i := range tasks {
			if task := &tasks[i]; task.Best.Len() == 0 {
				// The service reads a deal afresh for each batch.
				task.Deal = war.Deal{A: slices.Clone(task.Deal.A), B: slices.Clone(task.Deal.B)}
				result := e.improve(t.Context(), *task, work)
				task.Best, task.Bound = result.Moves, result.Bound
				attempts, together = attempts+1, together+e.tree.states
				if task.Best.Len() > 0 {
					require.Equal(t, wanted[i], task.Best.Len())
					open--
				}
			}
		}
		require.Less(t, together, 2*alone, "attempts are doing each other's work again")
	}
	require.Greater(t, attempts, 5*len(tasks), "the proofs should need many attempts")
	require.Empty(t, e.proofs.proofs)
}

func TestStartsFromAnotherWorkersBound(t *testing.T) {
	t.Parallel()
	e := New()
	var fromNothing, fromTheBound int64
	for deal := range searchtest.Shapes(15, 16, 3) {
		length, states := prove(t, e, deal, attemptWork)
		fromNothing += states

		for _, known := range []int{length, length - 1} {
			// What is left of a lower limit must not be taken for what is left of a higher.
			lower := &e.proofs.open(deal, length-2).exhaustive
			lower.replace(lower.take(), []path{{1, 1}})
			result := e.improve(t.Context(), search.Task{Deal: deal, Bound: known}, math.MaxInt)
			require.Equal(t, length, result.Moves.Len(), deal)
			fromTheBound += e.tree.states
		}
	}
	require.Less(t, fromTheBound/2, fromNothing)
}

func TestProvesTheBestWithoutReturningIt(t *testing.T) {
	t.Parallel()
	deal := wartest.Deal(16, 3)
	best := New().Improve(t.Context(), search.Task{Deal: deal}).Moves
	require.Greater(t, best.Len(), bound.Of(deal))

	result := New().Improve(t.Context(), search.Task{Deal: deal, Best: best})
	require.Zero(t, result.Moves.Len())
	require.Equal(t, best.Len(), result.Bound)
	require.Equal(t, Name, result.Strategy)
}

func TestTheWeightedSearchFindsShortestGamesSoonAndProvesNothing(t *testing.T) {
	t.Parallel()
	var proofs, finds int64
	for seed := range uint64(8) {
		deal := searchtest.Hard(35+int(seed), 18, 4, seed)
		length, states := prove(t, New(), deal, attemptWork)
		proofs += states

		e := New()
		for task := (search.Task{Deal: deal, Best: war.NewMoves(length + 6)}); task.Best.Len() > length; finds += e.tree.states {
			e.proofs.open(deal, 0).attempts.Store(minorEvery - 1)
			result := e.Improve(t.Context(), task)
			require.Equal(t, bound.Of(deal), result.Bound)
			if result.Moves.Len() > 0 {
				require.NoError(t, war.Replay(deal, result.Moves))
				require.True(t, result.Moves.Beats(task.Best))
				task.Best = result.Moves
			}
		}
	}
	require.Less(t, finds, proofs/2)
}

func TestTheWeightedSearchHasMostTurnsOnlyWhileAProofIsFarOff(t *testing.T) {
	turns := func(after int64, open int) (count int) {
		for n := range int64(20) {
			count += int(bit(weightedTurn(after+1+n, open)))
		}
		return count
	}
	require.Equal(t, 5, turns(0, 10), "an easy deal is proven soon")
	require.Equal(t, 15, turns(100, 10))
	require.Equal(t, 5, turns(100, 2))
	require.Equal(t, 0, turns(100, 1), "the exhaustive search is then looking for the same game")
}

func TestDealsTooLargeToProveGetAShortAttempt(t *testing.T) {
	t.Parallel()
	e := New()
	for _, n := range []int{999, 1000, war.MaxCards} {
		deal := wartest.Deal(n, 1)
		result := e.Improve(t.Context(), search.Task{Deal: deal})
		require.Zero(t, result.Moves.Len())
		require.GreaterOrEqual(t, result.Bound, bound.Of(deal))
		require.Less(t, result.States, int64(leastWork+(setupWork+1)*n))
	}
}

func TestProvesALargeDealWithAShortGame(t *testing.T) {
	t.Parallel()
	// W has so many higher cards under its first 20 that none which it wins is seen again.
	small := searchtest.Hard(24, 20, 2, 1)
	deal := war.Deal{A: slices.Clone(small.A), B: small.B}
	for card := small.Size(); card < war.MaxCards; card++ {
		deal.A = append(deal.A, war.Card(card))
	}
	length, _ := prove(t, New(), deal, attemptWork)
	require.Greater(t, length, 4)
	require.LessOrEqual(t, length, 4+2*20, "L can win only against W's first 20 cards")
}

func TestUnfinishedProofsAreBounded(t *testing.T) {
	t.Parallel()
	e := New()
	for deal := range (war.Recipe{Cases: 1000, Cards: 100, Seed: 1}).Deals() {
		e.improve(t.Context(), search.Task{Deal: deal}, 0)
	}
	require.Len(t, e.proofs.proofs, keptCards/100)
}

func TestStopsPromptly(t *testing.T) {
	t.Parallel()
	deal := searchtest.Hard(100, 50, 6, 1)
	for _, polls := range []int{0, 3} {
		e := New()
		ctx, pause := searchtest.EndsAtPause(t.Context(), polls)
		result := e.improve(ctx, search.Task{Deal: deal, Pause: pause}, 1<<40)
		require.Equal(t, int64(polls*pollStates), e.tree.states)
		require.GreaterOrEqual(t, result.Bound, bound.Of(deal))
	}
}

func TestAStateAllocatesNothing(t *testing.T) {
	e := New()
	for _, cards := range []int{80, 81} {
		task := search.Task{Deal: searchtest.Hard(cards, 40, 6, 1), Stale: 4 * growEvery}
		allocations := testing.AllocsPerRun(3, func() { e.Improve(t.Context(), task) })
		require.Greater(t, e.tree.states, int64(1500))
		require.Less(t, allocations, 200.0, "an attempt ranks the cards and leaves some pieces")
	}
}

// A count of states does not depend on the machine, so this guards the pruning.
func TestProofsStayCheap(t *testing.T) {
	t.Parallel()
	e := New()
	for _, c := range []struct {
		recipe war.Recipe
		states int64
	}{
		{war.Recipe{Cases: 1000, Cards: 16, Seed: 1}, 38_000},
		{war.Recipe{Cases: 40, Cards: 23, Seed: 2}, 2_300},
		{war.Recipe{Cases: 20, Cards: 40, Seed: 2}, 29_000},
	} {
		var sum int64
		for deal := range c.recipe.Deals() {
			_, states := prove(t, e, deal, attemptWork)
			sum += states
		}
		require.Less(t, sum, c.states, "%+v", c.recipe)
	}
}

// BenchmarkProve works on 40 random deals from nothing, on one core, and gives each
// up after a million states. Its counts do not depend on the machine.
func BenchmarkProve(b *testing.B) {
	const deals, most = 40, 1_000_000
	for _, n := range []int{16, 24, 25, 32, 33, 40, 51, 52} {
		b.Run(fmt.Sprint(n), func(b *testing.B) {
			var proofs []int64
			for b.Loop() {
				e := New()
				proofs = proofs[:0]
				for deal := range (war.Recipe{Cases: deals, Cards: n, Seed: 1}).Deals() {
					var result search.Result
					var states int64
					for states <= most && result.Moves.Len() == 0 {
						result = e.improve(b.Context(), search.Task{Deal: deal}, attemptWork)
						states += e.tree.states
					}
					if states <= most {
						proofs = append(proofs, states)
					}
				}
			}
			b.ReportMetric(float64(len(proofs)), "proven")
			if slices.Sort(proofs); len(proofs) > deals/2 {
				b.ReportMetric(float64(proofs[deals/2]), "median-states")
			}
		})
	}
}
