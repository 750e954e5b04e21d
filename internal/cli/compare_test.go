package cli

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
)

func TestCompareCountsFromTheFirstJob(t *testing.T) {
	t.Parallel()
	s := idleService(t)
	const deal, other = "9 2 6 3 1\n5 8 4 7 10\n", "9 2 6 3 1\n5 8 4 10 7\n"
	short, long := "100001010000100\n", strings.Repeat("0", 29)+"\n"
	for name, deals := range map[string]string{
		"one": strings.Repeat(deal, 4), "two": strings.Repeat(deal, 4), "few": deal, "other": deal + deal + other + deal,
	} {
		s.submit(t, deals, "--name", name)
	}
	require.JSONEq(t, `{"shorter": 0, "equal": 0, "longer": 0, "unsolved": 4, "worst": [null, null], "mean": [null, null]}`,
		s.ask(t, "", "compare", "one", "two", "--json"))
	s.ask(t, short+short+long+short, "import", "one", "-")
	s.ask(t, long+short+short+"-\n", "import", "two", "-")
	require.Contains(t, s.ask(t, "", "compare", "one", "two"), "leave out 1 case ")

	s.ask(t, "-\n-\n-\n"+long, "import", "two", "-")
	require.JSONEq(t, `{"shorter": 2, "equal": 1, "longer": 1, "worst": [29, 29], "mean": [18.5, 22]}`,
		s.ask(t, "", "compare", "one", "two", "--json"))
	require.Regexp(t, `shorter in 1 case, equal in 1 and longer in 2.\n\nCASE .*\n1 +29 +15 +\+14 +-\n3 +15 +29 +-14 +-\n4 .*\n$`,
		s.ask(t, "", "compare", "two", "one"))

	requireRefusal(t, s.try(t, "", "compare", "few", "one"), exitFailed, "different deals: the first has 1 cases, and the second 4")
	requireRefusal(t, s.try(t, "", "compare", "one", "other"), exitFailed, "different deals, first in case 3")
}
