package cli

import (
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

func TestAWholePackIsProvenAndShown(t *testing.T) {
	t.Parallel()
	pack := fileHolding(t, "pack.txt", `KS 4D 9H 2C JD 7S AH 5C 10S 3H QC 8D 6S 9C KD 2H 7D JS 4C AC 5H 10D 3S QH 8C 6D
AS 3D 8H KC 5S 10H 2D QS 7C JH 4S 9D 6C AD 3C 8S KH 5D 10C 2S QD 7H JC 4H 9S 6H`)
	solved := warpath(t, "", "solve", pack, "--suits", "CDHS", "--time", "1m")
	require.Regexp(t, `worst 90 .* 1 of 1 proven optimal`, solved.stderr)
	require.Regexp(t, `^ROUND .*\n1 +KS +AS +B (?s:.*)\n90 .* 0 to 52\n$`, warpath(t, solved.stdout, "show", pack, "-", "--suits", "CDHS").stdout)
}
