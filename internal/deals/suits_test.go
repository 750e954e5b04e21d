package deals_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"warpath/internal/deals"
	"warpath/internal/fileset/filetest"
	"warpath/internal/job"
	"warpath/internal/war"
)

// packs all hold QD 10H AC against JD 2C AS.
var packs = []string{
	"QD 10H AC\nJD 2C AS\n",
	"qd, th, ac\njd, 2c, as\n",
	"Q♦ 10♥\uFE0F A♣ | J♢ 2♧ A♠\n",
	"DQ HT CA\nDJ C2 SA\n",
	"['Q♦', '10❤\uFE0F', 'A♣']\n['J♦', '2♣', 'A♠']\n",
	"1\n3 QD 10H AC\n3 JD 2C AS\n",
	"Player 1: QD 10H\nAC\nPlayer 2: JD 2C AS\n",
	"A: QD 10H AC B: JD 2C AS\n",
	"QD\n10H\nAC\n\nJD\n2C\nAS\n",
	"a,b\nQD 10H AC,JD 2C AS\n",
	`["QD", "10H", "AC"]` + "\n" + `["JD", "2C", "AS"]` + "\n",
	`{"a": ["QD", "10H", "AC"], "b": ["JD", "2C", "AS"]}`,
}

func readPack(text string, suits war.Suits) (deals.Set, error) {
	return readWith(strings.NewReader(text), deals.Detect, job.Options{Suits: suits})
}

func TestPlayingCardsGoByTheirSuits(t *testing.T) {
	t.Parallel()
	for _, text := range packs {
		for suits, want := range map[war.Suits]string{"CDHS": "42 35 49 | 38 1 52", "SHDC": "43 34 52 | 39 4 49"} {
			for name, disguise := range filetest.Disguises {
				set, err := readPack(disguise(text), suits)
				require.NoError(t, err, "%s: %q", name, text)
				require.Equal(t, want, show(set), "%s: %q", name, text)
			}
		}
		_, err := readPack(text, "")
		require.ErrorContains(t, err, "is a playing card; set suits", text)
	}
}

func TestJSONMayGiveItsSuitsAfterItsCases(t *testing.T) {
	t.Parallel()
	const text = `{"a": ["AC"], "b": ["AS"], "suits": "shdc"}`
	for suits, want := range map[war.Suits]string{"": "52 | 49", "CDHS": "49 | 52"} {
		set, err := readPack(text, suits)
		require.NoError(t, err)
		require.Equal(t, want, show(set))
	}
}

func TestWithSuitsEveryCardIsAPlayingCard(t *testing.T) {
	t.Parallel()
	var pack strings.Builder
	for card := range war.Card(war.PackSize) {
		pack.WriteString(war.Suits("CDHS").Name(card+1) + map[bool]string{true: "\n", false: " "}[card%13 == 12])
	}
	for text, want := range map[string]string{
		"AS 10 KH\n2C 3C\n":          "10 is not a playing card",
		"AS KH | QD JC\n9 2 | 3 4\n": "case 2: 9 is not a playing card",
		"AX KH 10D\n2C 3C\n":         `line 1, case 1: "AX" is not a playing card`,
		"AS 1H\n2C 3C\n":             `"1H" is not a playing card`,
		"AS TD\n2C 10d\n":            "card 10D appears twice",
		pack.String():                "this is one pack on several lines",
	} {
		_, err := readPack(text, "CDHS")
		require.ErrorContains(t, err, want)
	}
}
