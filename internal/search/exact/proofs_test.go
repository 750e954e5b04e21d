package exact

import (
	"math"
	"math/rand/v2"
	"sync"
	"testing"

	"github.com/stretchr/testify/require"

	"warpath/internal/search"
	"warpath/internal/search/searchtest"
	"warpath/internal/war"
)

func never() bool { return false }

// A lost branch seldom changes a proof, so this counts the positions.
func TestThePiecesThatAreLeftCoverTheRestOfTheTree(t *testing.T) {
	t.Parallel()
	e, rng, stops := New(), rand.New(rand.NewPCG(1, 1)), 0
	for deal := range searchtest.Shapes(21, 22, 2) {
		length, _ := prove(t, e, deal, attemptWork)
		e.tree.begin(math.MaxInt, never)
		e.tree.search(deal, goal{limit: length - 2}, nil)
		whole := e.tree.states

		var parts int64
		for pieces := []path{nil}; len(pieces) > 0; {
			e.tree.begin(1+rng.IntN(200), never)
			v, left := e.tree.search(deal, goal{limit: length - 2}, pieces[0])
			require.Equal(t, v == refuted, len(left) == 0)
			pieces, parts, stops = append(pieces[1:], left...), parts+e.tree.states, stops+int(bit(v == unknown))
		}
		require.Equal(t, whole, parts, deal)
	}
	require.Greater(t, stops, 100)
}

func TestTheBoundRisesOnlyWhenEveryPieceIsRefuted(t *testing.T) {
	var proofs Proofs
	proof := &proofs.open(war.Deal{A: cards{1}, B: cards{2}}, 11).exhaustive
	replace := func(p *piece, left []path) (limit int) {
		proof.replace(p, left)
		return proof.limit()
	}
	root, again := proof.take(), proof.take()
	require.Equal(t, 11, replace(root, []path{{0}, {1}}))
	require.Equal(t, 11, replace(again, nil), "that piece has been replaced")

	first, second := proof.take(), proof.take()
	require.Equal(t, []path{{0}, {1}}, []path{first.path, second.path})
	require.Equal(t, 11, replace(second, nil), "the first is still being searched")
	require.Same(t, first, proof.take(), "its worker may never come back")
	require.Equal(t, 13, replace(first, nil))
	require.Equal(t, 13, replace(first, nil), "it says nothing of the new limit")
	require.Equal(t, &piece{goal: goal{limit: 13}, taken: true}, proof.take())
}

func TestAWorkerLeavesAnothersPieceAlone(t *testing.T) {
	t.Parallel()
	const work = 5000
	var alone, together int64
	for seed := range uint64(4) {
		task := search.Task{Deal: searchtest.Hard(36+int(seed), 18, 4, seed)}
		length, _ := prove(t, New(), task.Deal, attemptWork)
		task.Best = war.NewMoves(length)
		single := New()
		single.improve(t.Context(), task, math.MaxInt)
		alone += single.tree.states

		// The second worker makes an attempt each time that the first has just taken a piece.
		var proofs Proofs
		first, second, paused := Sharing(&proofs), Sharing(&proofs), task
		paused.Pause = func() {
			task.Bound = max(task.Bound, second.improve(t.Context(), task, work).Bound)
			together += second.tree.states
		}
		for task.Bound < length {
			paused.Bound = task.Bound
			bound := first.improve(t.Context(), paused, work).Bound
			task.Bound, together = max(task.Bound, bound), together+first.tree.states
		}
		require.Equal(t, length, task.Bound)
	}
	require.Greater(t, alone, int64(10_000))
	require.InEpsilon(t, alone*9/8, together, 0.2, "the workers should search each position about once")
}

func TestWorkersAtOnceReachTheSameProof(t *testing.T) {
	t.Parallel()
	for deal := range searchtest.Shapes(27, 28, 1) {
		length, _ := prove(t, New(), deal, attemptWork)
		var (
			proofs  Proofs
			group   sync.WaitGroup
			results [4]search.Result
		)
		for i := range results {
			group.Go(func() {
				for e := Sharing(&proofs); results[i].Moves.Len() == 0 && results[i].Bound <= length; {
					results[i] = e.improve(t.Context(), search.Task{Deal: deal}, 2000)
				}
			})
		}
		group.Wait()
		for _, result := range results {
			require.Equal(t, length, result.Bound, deal)
			require.NoError(t, war.Replay(deal, result.Moves), deal)
		}
	}
}
