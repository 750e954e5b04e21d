package cnf_test

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"go/build"
	"io"
	"math"
	"os/exec"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"warpath/internal/cnf"
	"warpath/internal/search"
	"warpath/internal/search/exact"
	"warpath/internal/search/searchtest"
	"warpath/internal/servicetest"
	"warpath/internal/war"
	"warpath/internal/war/wartest"
)

func dimacs(t *testing.T, deal war.Deal, rounds int) *bytes.Buffer {
	t.Helper()
	formula, err := cnf.New(deal, rounds)
	require.NoError(t, err)
	var text bytes.Buffer
	require.NoError(t, formula.WriteDIMACS(t.Context(), &text))
	return &text
}

// solve asks CaDiCaL for a game of at most so many rounds, and plays the moves of
// its model. It returns the game's length, or 0 if the formula is unsatisfiable.
func solve(t *testing.T, deal war.Deal, rounds int) (length int) {
	t.Helper()
	const satisfiable, unsatisfiable = 10, 20
	cadical := exec.CommandContext(t.Context(), servicetest.Tool(t, "cadical"), "-q", "--strict")
	cadical.Stdin = dimacs(t, deal, rounds)
	out, err := cadical.CombinedOutput()
	if cadical.ProcessState.ExitCode() == unsatisfiable {
		return 0
	}
	require.Equal(t, satisfiable, cadical.ProcessState.ExitCode(), "%v: %s", err, out)

	model := strings.Fields(string(out))
	for game := war.NewGame(deal); !game.Over(); length++ {
		require.Less(t, length, rounds, "the model's moves do not end the game of %v", deal)
		if slices.Contains(model, strconv.Itoa(length+1)) {
			game.Play(war.LoserFirst)
		} else {
			game.Play(war.WinnerFirst)
		}
	}
	return length
}

func TestAgreesWithBreadthFirstSearch(t *testing.T) {
	t.Parallel()
	for deal := range searchtest.Shapes(2, 8, searchtest.Scale(2, 50)) {
		shortest := searchtest.Shortest(deal)
		require.Zero(t, solve(t, deal, shortest-1), deal)
		if shortest < searchtest.Depth() {
			require.Equal(t, shortest, solve(t, war.Deal{A: deal.B, B: deal.A}, shortest), deal)
			require.NotZero(t, solve(t, deal, shortest+5), "a game may end early: %v", deal)
		}
	}
}

// The formula and the search share nothing, so each is the other's oracle.
func TestConfirmsTheExactSearchsProofs(t *testing.T) {
	t.Parallel()
	strategy := exact.New()
	for seed := range searchtest.Scale(24, 600) {
		cards := 13 + seed%searchtest.Scale(12, 24)
		split := []int{cards / 2, cards / 2, 2 + seed%(cards-3)}[seed%7%3]
		deal := searchtest.Hard(cards, split, seed%5%3, uint64(seed))
		var result search.Result
		for result.Moves.Len() == 0 {
			result = strategy.Improve(t.Context(), search.Task{Deal: deal})
		}
		require.Equal(t, result.Bound, solve(t, deal, result.Bound), deal)
		require.Zero(t, solve(t, deal, result.Bound-1), deal)
	}
}

func TestImportsNothingButTheRules(t *testing.T) {
	pkg, err := build.ImportDir(".", 0)
	require.NoError(t, err)
	own := slices.DeleteFunc(pkg.Imports, func(path string) bool { return !strings.HasPrefix(path, "warpath/") })
	require.Equal(t, []string{"warpath/internal/war"}, own)
}

func TestJSONHasTheClausesOfDIMACS(t *testing.T) {
	deal := wartest.Deal(7, 1)
	formula, err := cnf.New(deal, 12)
	require.NoError(t, err)
	var text bytes.Buffer
	require.NoError(t, formula.WriteJSON(t.Context(), &text))
	var got struct {
		Rounds, Variables int
		Clauses           [][]int
	}
	require.NoError(t, json.Unmarshal(text.Bytes(), &got))
	require.Equal(t, 12, got.Rounds)

	var want strings.Builder
	fmt.Fprintf(&want, "cnf %d %d\n", got.Variables, len(got.Clauses))
	for _, clause := range got.Clauses {
		fmt.Fprintln(&want, strings.Trim(fmt.Sprint(clause), "[]"), 0)
	}
	_, body, _ := strings.Cut(dimacs(t, deal, 12).String(), "\np ")
	require.Equal(t, want.String(), body)
}

func TestSizeIsLimited(t *testing.T) {
	pack := wartest.Deal(52, 1)
	_, err := cnf.New(pack, 620)
	require.NoError(t, err)
	_, err = cnf.New(pack, 621)
	require.EqualError(t, err, "too large: 621 rounds, and a formula for 52 cards may have 620")
	_, err = cnf.New(pack, math.MaxInt)
	require.ErrorIs(t, err, war.ErrTooLarge)
	_, err = cnf.New(pack, -1)
	require.EqualError(t, err, "rounds is -1, and must be at least 0")
}

func TestHoldsNoClausesInMemory(t *testing.T) {
	formula, err := cnf.New(wartest.Deal(52, 1), 80)
	require.NoError(t, err)
	allocations := testing.AllocsPerRun(1, func() { require.NoError(t, formula.WriteDIMACS(t.Context(), io.Discard)) })
	require.Less(t, allocations, 20_000.0, "there are half a million clauses")
}

func TestWritingStopsAtAnErrorOrTheContextsEnd(t *testing.T) {
	formula, err := cnf.New(wartest.Deal(20, 1), 40)
	require.NoError(t, err)
	full := errors.New("the disk is full")
	reader, writer := io.Pipe()
	reader.CloseWithError(full)
	require.ErrorIs(t, formula.WriteDIMACS(t.Context(), writer), full)

	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	var text bytes.Buffer
	require.ErrorIs(t, formula.WriteDIMACS(ctx, &text), context.Canceled)
	require.Zero(t, text.Len())
}
