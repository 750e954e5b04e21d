package cli

import (
	"os"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
)

// In this deal both decks take rounds, and these moves end it.
const (
	shownPack  = "7C 2H KS\n5C AD\n"
	shownMoves = "1000100\n"
	shownGame  = `ROUND  A   B   TAKER  PUTS UNDER   SIZES
1      7C  5C  A      5C, then 7C  4 to 1
2      2H  AD  B      AD, then 2H  3 to 2
3      KS  AD  B      AD, then KS  2 to 3
4      5C  2H  A      5C, then 2H  3 to 2
5      7C  AD  B      7C, then AD  2 to 3
6      5C  KS  B      KS, then 5C  1 to 4
7      2H  7C  B      7C, then 2H  0 to 5
`
)

func TestShowPrintsAGameFromFiles(t *testing.T) {
	t.Parallel()
	pack := fileHolding(t, "pack.txt", "AS\n2S\n"+shownPack)
	show := func(moves string, flags ...string) result {
		return warpath(t, moves, append([]string{"show", pack, "-", "--suits", "CDHS"}, flags...)...)
	}
	require.Equal(t, result{stdout: shownGame}, show("-\n"+shownMoves, "--case", "2"))
	require.Equal(t, result{stdout: shownGame}, show("-\n0111011\n", "--case", "2", "--zero", "low"))
	require.JSONEq(t, `{"rounds": [{"round": 1, "a": "AS", "b": "2S", "taker": "a", "under": ["2S", "AS"], "sizes": [2, 0]}]}`,
		show("1\n-\n", "--json").stdout)
	require.Contains(t, warpath(t, "1\n", "show", fileHolding(t, "deal.txt", "7\n30\n"), "-").stdout, "7, then 30")

	requireRefusal(t, show("-\n"+shownMoves), exitFailed, "case 1 has no solution")
	requireRefusal(t, show("-\n0111011\n", "--case", "2"), exitFailed, "zero=low")
	requireRefusal(t, show("-\n-\n", "--case", "3"), exitFailed, "there is no case 3")
	requireRefusal(t, show("-\n-\n", "--case", "0"), exitUsage, "numbered from 1")
}

func TestShowPrintsAJobsGameInItsSuits(t *testing.T) {
	t.Parallel()
	s := idleService(t)
	id := strings.TrimSpace(s.ask(t, shownPack, "submit", "-", "--suits", "SHDC"))
	requireRefusal(t, s.try(t, "", "show", id), exitFailed, "case 1 has no solution")
	s.ask(t, shownMoves, "import", id, "-")
	require.Equal(t, shownGame, s.ask(t, "", "show", id, "--case", "1"))
}

func TestThePackInTheReadme(t *testing.T) {
	t.Parallel()
	readme, err := os.ReadFile("../../README.md")
	require.NoError(t, err)
	example := regexp.MustCompile(`(?s)\$ cat pack.txt\n(.*?)\$ .*\n(ROUND.*?\n)1 .*This game has (\d+) rounds`).FindStringSubmatch(string(readme))
	require.NotNil(t, example)
	pack, heading, rounds := fileHolding(t, "pack.txt", example[1]), example[2], example[3]

	solved := warpath(t, "", "solve", pack, "--suits", "CDHS")
	require.Contains(t, solved.stderr, "worst "+rounds+" ")
	require.Contains(t, solved.stderr, "1 of 1 proven optimal")
	shown := warpath(t, solved.stdout, "show", pack, "-", "--suits", "CDHS").stdout
	require.Regexp(t, `^`+heading+`1 +KS +AS +B (?s:.*)\n`+rounds+` .* 0 to 52\n$`, shown)
}
