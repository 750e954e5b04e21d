package cli

import (
	"context"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
)

const (
	combatDeal  = "9 2 6 3 1\n5 8 4 7 10\n"
	endlessDeal = "43 19\n2 29 14\n"
)

// requireRefusal checks that a command printed no result, and named the cause.
func requireRefusal(t *testing.T, got result, status int, cause string) {
	t.Helper()
	require.Contains(t, got.stderr, cause)
	require.Equal(t, status, got.status, got.stderr)
	require.Empty(t, got.stdout)
}

func TestPlayPrintsATableAndASummary(t *testing.T) {
	t.Parallel()
	long := "7 2 10 4 1 12 20 15 13\n5 9 3 8 6 11 14 19 17\n"
	got := warpath(t, combatDeal+endlessDeal+long, "play", "-", "--max-work", "29")
	require.Equal(t, result{
		stdout: `CASE  OUTCOME                    WINNER  ROUNDS  SCORE  CYCLE
1     ended                      b       29      306    -
2     endless                    -       -       -      6
3     unknown (past --max-work)  -       -       -      -
`,
		stderr: got.stderr,
	}, got)
	require.Contains(t, got.stderr, "1 ended (worst 29 rounds, mean 29.0), 1 endless, 1 unknown\n")
}

func TestPlayByEachRule(t *testing.T) {
	t.Parallel()
	const players = "Player 1:\n9\n2\n6\n3\n1\n\nPlayer 2:\n5\n8\n4\n7\n10\n"
	for rule, test := range map[string]struct{ deal, want string }{
		"winner-first": {players, `"winner": "b", "rounds": 29, "score": 306`},
		"recursive":    {players, `"winner": "b", "rounds": 17, "score": 291`},
		"loser-first":  {"4\n2 1 3\n2 4 2\n", `"winner": "b", "rounds": 6, "score": 21`},
	} {
		got := warpath(t, test.deal, "play", "-", "--rule", rule, "--json")
		require.Zero(t, got.status, got.stderr)
		require.JSONEq(t, `{"cases": [{"outcome": "ended", `+test.want+`, "cycle": null}]}`, got.stdout)
	}
}

func TestPlayNamesTheDepthLimit(t *testing.T) {
	t.Parallel()
	got := warpath(t, combatDeal, "play", "-", "--rule", "recursive", "--max-depth", "0")
	require.Contains(t, got.stdout, "unknown (past --max-depth)")
}

func TestPlayRefusals(t *testing.T) {
	t.Parallel()
	requireRefusal(t, warpath(t, combatDeal, "play", "-", "--rule", "snap"), exitUsage, "winner-first, loser-first, recursive")
	requireRefusal(t, warpath(t, combatDeal, "play", "-", "--max-work", "0"), exitUsage, "--max-work is 0")
	requireRefusal(t, warpath(t, combatDeal, "play", "-", "--max-depth", "-1"), exitUsage, "--max-depth is -1")
	requireRefusal(t, warpath(t, combatDeal+"0 3\n1 2\n", "play", "-", "--rule", "recursive"), exitFailed, "case 2: card 0")
	requireRefusal(t, warpath(t, "7 5\n7 9\n", "play", "-"), exitFailed, "twice")
}

func TestGamesSayWhenTheyAreInterrupted(t *testing.T) {
	t.Parallel()
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	for _, args := range [][]string{{"play", "-"}, {"analyze", "--cards", "4"}, {"puzzle", "sticks", "--n", "5"}} {
		var stdout, stderr strings.Builder
		require.Equal(t, exitFailed, run(ctx, args, strings.NewReader(combatDeal), &stdout, &stderr))
		require.Contains(t, stderr.String(), "interrupted")
	}
}
