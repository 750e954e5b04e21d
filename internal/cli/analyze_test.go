package cli

import (
	"testing"

	"github.com/stretchr/testify/require"
)

func TestAnalyzeAllDeals(t *testing.T) {
	t.Parallel()
	got := warpath(t, "", "analyze", "--cards", "6")
	require.Zero(t, got.status, got.stderr)
	require.Equal(t, `deals         720
all can end   yes
shortest      mean 6.08 rounds, max 11
random        mean 9.00 rounds
winner first  mean 6.47 rounds, max 15, 0 endless
duel          624 won by force
`, got.stdout)
}

func TestAnalyzeAFile(t *testing.T) {
	t.Parallel()
	// The first deal ends in one round and the second in two, whatever the moves.
	got := warpath(t, "20 | 10\n40 30 | 10 20\n", "analyze", "-", "--json")
	require.Zero(t, got.status, got.stderr)
	require.JSONEq(t, `{"deals": 2, "all_can_end": true, "shortest": {"mean": 1.5, "max": 2}, "random": {"mean": 1.5},
		"winner_first": {"mean": 1.5, "max": 2, "endless": 0}, "duel": {"forced": 2}}`, got.stdout)
}

func TestAnalyzeHasNoMeanOfEndlessDeals(t *testing.T) {
	t.Parallel()
	require.Contains(t, warpath(t, endlessDeal, "analyze", "-").stdout, "winner first  1 endless\n")
	require.Contains(t, warpath(t, endlessDeal, "analyze", "-", "--json").stdout, `"mean": null`)
}

func TestAnalyzeRefusals(t *testing.T) {
	t.Parallel()
	const eleven = "7 2 10 4 1\n5 9 3 8 6 11\n"
	requireRefusal(t, warpath(t, "", "analyze", "--cards", "11"), exitUsage, "solve --strategy exact")
	requireRefusal(t, warpath(t, eleven, "analyze", "-"), exitFailed, "solve --strategy exact")
	requireRefusal(t, warpath(t, endlessDeal+eleven, "analyze", "-"), exitFailed, "case 2")
	requireRefusal(t, warpath(t, "", "analyze", "--cards", "1"), exitUsage, "at least 2")
	requireRefusal(t, warpath(t, "", "analyze"), exitUsage, "FILE or --cards")
	requireRefusal(t, warpath(t, endlessDeal, "analyze", "-", "--cards", "4"), exitUsage, "FILE or --cards")
}
