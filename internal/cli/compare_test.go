package cli

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
)

func TestCompareCountsFromTheFirstJob(t *testing.T) {
	t.Parallel()
	s := idleService(t)
	const other = "9 2 6 3 1\n5 8 4 10 7\n"
	four := strings.Repeat(combatDeal, 4)
	for name, deals := range map[string]string{"one": four, "two": four, "other": other} {
		s.submit(t, deals, "--name", name, "--reuse=false")
	}
	require.JSONEq(t, `{"shorter": 0, "equal": 0, "longer": 0, "unsolved": 4, "worst": [null, null], "mean": [null, null],
		"unmatched": [0, 0], "reused": [0, 0]}`, s.ask(t, "", "compare", "one", "two", "--json"))
	s.ask(t, shortGame+shortGame+longGame+shortGame, "import", "one", "-")
	s.ask(t, longGame+shortGame+shortGame+"-\n", "import", "two", "-")
	require.Contains(t, s.ask(t, "", "compare", "one", "two"), "leave out 1 case ")

	s.ask(t, "-\n-\n-\n"+longGame, "import", "two", "-")
	require.JSONEq(t, `{"shorter": 2, "equal": 1, "longer": 1, "worst": [29, 29], "mean": [18.5, 22], "unmatched": [0, 0], "reused": [0, 0]}`,
		s.ask(t, "", "compare", "one", "two", "--json"))
	require.Regexp(t, `shorter in 1 case, equal in 1 and longer in 2.\n(?s:.*)\nCASE .*\n1 +29 +15 +\+14 +-\n3 +15 +29 +-14 +-\n4 .*\n$`,
		s.ask(t, "", "compare", "two", "one"))
	requireRefusal(t, s.try(t, "", "compare", "one", "other"), exitFailed, "none in common")

	// The same deal in another place, with its decks swapped and its cards relabelled.
	s.submit(t, other+"50 80 40 70 100\n90 20 60 30 10\n", "--name", "mixed")
	require.JSONEq(t, `{"shorter": 0, "equal": 0, "longer": 1, "worst": [29, 15], "mean": [29, 15], "unmatched": [3, 1], "reused": [0, 1]}`,
		s.ask(t, "", "compare", "two", "mixed", "--json"))
	require.Contains(t, s.ask(t, "", "compare", "two", "mixed"), "second's games are its own: 1 came from the records")
}
