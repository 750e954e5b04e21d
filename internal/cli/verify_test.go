package cli

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/require"
)

// verifyDeals runs verify on three small cases, with solutions on standard input.
//
// In case 1 deck A takes both rounds, and in case 2 deck B takes the only one. In
// case 3 both decks take rounds, so the moves matter.
func verifyDeals(t *testing.T, solutions string, flags ...string) result {
	t.Helper()
	path := filepath.Join(t.TempDir(), "deals.txt")
	require.NoError(t, os.WriteFile(path, []byte("4 3\n1 2\n1\n2\n3 1 4\n2 5\n"), 0o600))
	return warpath(t, solutions, append([]string{"verify", path, "-"}, flags...)...)
}

func TestVerifyAcceptsRightSolutions(t *testing.T) {
	t.Parallel()
	want := result{stdout: "3 of 3 cases solved: worst 7 (case 3), mean 3.3\n"}
	require.Equal(t, want, verifyDeals(t, "00\n1\n1000100\n"))
	require.Equal(t, want, verifyDeals(t, "number,moves\n3,1000100\n1,00\n2,1\n"))
	require.JSONEq(t, `{"valid": true, "cases": 3, "solved": 3, "worst": 7, "worst_case": 3,
		"mean": 3.3333333333333335, "missing": [], "faults": []}`, verifyDeals(t, "00\n1\n1000100\n", "--json").stdout)
}

func TestVerifyNamesEachFault(t *testing.T) {
	t.Parallel()
	const wrong = "0\n11\n01x\n"
	require.Equal(t, result{
		status: exitFailed,
		stdout: `case 1: the game goes on after round 1, where the moves end
case 2: the game ends at round 1, but there are 2 moves
line 3, case 3: move 3 is 'x', not 0 or 1
0 of 3 cases solved
`,
		stderr: "warpath: wrong solutions: 3 of 3\n",
	}, verifyDeals(t, wrong))

	got := verifyDeals(t, "-\n11\n01x\n", "--json", "--partial")
	require.Equal(t, exitFailed, got.status)
	require.JSONEq(t, `{"valid": false, "cases": 3, "solved": 0, "worst": null, "worst_case": null, "mean": null,
		"missing": [1], "faults": [
			{"case": 2, "round": 1, "detail": "the game ends at round 1, but there are 2 moves"},
			{"case": 3, "round": null, "detail": "move 3 is 'x', not 0 or 1"}]}`, got.stdout)
}

func TestVerifyFollowsTheNumbering(t *testing.T) {
	t.Parallel()
	solutions := map[string]string{"low": "0111000", "high": "1000100", "a": "001101000", "b": "011000000"}
	for zero := range solutions {
		for numbering, moves := range solutions {
			got := verifyDeals(t, "00\n0\n"+moves, "--zero", zero)
			require.Equal(t, zero == numbering, got.status == 0, "%s read as %s", numbering, zero)
		}
	}
}

func TestVerifySaysWhichZeroWouldPass(t *testing.T) {
	t.Parallel()
	require.Equal(t, "warpath: wrong solutions: 1 of 3; they all pass with zero=low\n", verifyDeals(t, "00\n0\n0111000\n").stderr)
}

func TestVerifyWantsEveryCaseUnlessPartial(t *testing.T) {
	t.Parallel()
	got := verifyDeals(t, "00\n-\n-\n")
	require.Equal(t, exitFailed, got.status)
	require.Contains(t, got.stderr, "no solution: 2 of 3, starting with case 2")
	require.Equal(t, result{stdout: "1 of 3 cases solved\n"}, verifyDeals(t, "00\n-\n-\n", "--partial"))
}

func TestVerifyNamesTheFileAtFault(t *testing.T) {
	t.Parallel()
	require.Contains(t, verifyDeals(t, "00\n0\n").stderr, "standard input: 2 solutions for 3 cases")
	require.Contains(t, verifyDeals(t, "", "--layout", "pairs").stderr, "deals.txt: line 1, case 1:")
	require.Equal(t, exitUsage, verifyDeals(t, "", "--zero", "c").status)
	require.Equal(t, exitUsage, warpath(t, "", "verify", "-", "-").status)
}

func TestChoiceFlagsComplete(t *testing.T) {
	t.Parallel()
	require.Contains(t, warpath(t, "", "__complete", "verify", "--zero", "").stdout, "high\nlow\na\nb\n")
}
