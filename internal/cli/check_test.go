package cli

import (
	"testing"

	"github.com/stretchr/testify/require"
)

func TestCheckSaysWhatWasRead(t *testing.T) {
	t.Parallel()
	const text = "Finals\n7 2 10 4 1\n5 9 3 8 6\n3 8 1\n6 2 7 5 4\n"
	const said = "Read 2 cases of 8 to 10 cards, in the layout lines.\nSkipped line 1: \"Finals\"\n"
	require.Equal(t, result{stdout: said + "Case 1:\n  A: 7 2 10 4 1\n  B: 5 9 3 8 6\n"}, warpath(t, text, "check", "-"))
	require.JSONEq(t, `{"layout": "lines", "left_out": [], "cases": 2, "cards": {"least": 8, "most": 10}, "skipped": [{"line": 1, "text": "Finals"}],
		"first": {"a": [7, 2, 10, 4, 1], "b": [5, 9, 3, 8, 6]}}`, warpath(t, text, "check", "-", "--json").stdout)
	require.Contains(t, warpath(t, text, "solve", "-", "--time", "0s").stderr, said)

	require.Contains(t, warpath(t, "qd T♥\n2c AS\n", "check", "-", "--suits", "SHDC").stdout, "A: QD 10H\n  B: 2C AS\n")
	require.Regexp(t, `A: (\d+ ){12}\.\.\. (\d+ ){3}\(500 cards\)`, warpath(t, `{"generate": {"cases": 1}}`, "check", "-").stdout)
	requireRefusal(t, warpath(t, "1\n1\n", "check", "-"), exitFailed, "standard input: line 2, case 1: card 1 appears twice")
	requireRefusal(t, warpath(t, text, "check", "-", "-"), exitUsage, "standard input")
}

func TestSubmitSaysWhatWasReadAndTakesAnyFileName(t *testing.T) {
	t.Parallel()
	got := idleService(t).try(t, "", "submit", fileHolding(t, "caf\xE9.txt", "Finals\n"+clientDeals), "--json")
	require.Equal(t, "Read 2 cases of 6 cards, in the layout lines.\nSkipped line 1: \"Finals\"\n", got.stderr)
	require.Equal(t, "caf\uFFFD.txt", *jobIn(t, got.stdout).Name)
}
