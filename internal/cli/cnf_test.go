package cli

import (
	"encoding/json"
	"testing"

	"github.com/stretchr/testify/require"
)

func TestCNFStatesTheChosenCase(t *testing.T) {
	t.Parallel()
	const deals = "70 20\n50 90\n3 8 1\n6 2\n"
	first := warpath(t, deals, "cnf", "-", "--rounds", "6")
	require.Zero(t, first.status, first.stderr)
	require.Contains(t, first.stdout, "at most 6 rounds.\nc W [1 3]\nc L [2 0]\n")
	require.Regexp(t, `\np cnf \d+ \d+\n(-?\d+ )+0\n`, first.stdout)
	require.Contains(t, warpath(t, deals, "cnf", "-", "--case", "2", "--rounds", "6").stdout, "c W [2 4 0]\nc L [3 1]\n")

	var formula struct{ Clauses [][]int }
	require.NoError(t, json.Unmarshal([]byte(warpath(t, deals, "cnf", "-", "--rounds", "1", "--json").stdout), &formula))
	require.Equal(t, [][]int{{1}, {-1}}, formula.Clauses, "L's two cards take two rounds")

	requireRefusal(t, warpath(t, deals, "cnf", "-"), exitUsage, `"rounds"`)
	requireRefusal(t, warpath(t, deals, "cnf", "-", "--rounds", "6", "--case", "3"), exitUsage, "--case is 3, and the test set has 2 cases")
	requireRefusal(t, warpath(t, deals, "cnf", "-", "--rounds", "6", "--case", "0"), exitUsage, "--case is 0")
	requireRefusal(t, warpath(t, deals, "cnf", "-", "--rounds", "3000"), exitUsage, "3000 rounds, and a formula for 4 cards may have 2236")
}
