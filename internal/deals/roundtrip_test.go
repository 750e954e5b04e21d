package deals_test

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"warpath/internal/deals"
	"warpath/internal/fileset/filetest"
	"warpath/internal/job"
	"warpath/internal/war"
	"warpath/internal/war/wartest"
)

func writeSet(t require.TestingT, layout deals.Layout, cases []job.NamedDeal) string {
	var text strings.Builder
	w := deals.NewWriter(&text, layout, len(cases))
	for _, c := range cases {
		require.NoError(t, w.Write(c))
	}
	require.NoError(t, w.Close())
	return text.String()
}

func generated(cases, cards int, seed uint64, split int) []job.NamedDeal {
	var set []job.NamedDeal
	for deal := range (war.Recipe{Cases: cases, Cards: cards, Seed: seed, Split: split}).Deals() {
		set = append(set, job.NamedDeal{Deal: deal})
	}
	return set
}

// sets draws cases whose cards are 1..n, or are small enough to be mistaken for counts, or are any at all.
var sets = rapid.SliceOfN(rapid.Custom(func(t *rapid.T) job.NamedDeal {
	c := job.NamedDeal{Name: filetest.Names.Draw(t, "name"), Deal: wartest.Deals(2, 12).Draw(t, "deal")}
	if rapid.Bool().Draw(t, "small") {
		cards := rapid.SliceOfNDistinct(rapid.Map(rapid.Int32Range(0, 9), func(n int32) war.Card { return war.Card(n) }), 2, 6, rapid.ID).Draw(t, "cards")
		split := rapid.IntRange(1, len(cards)-1).Draw(t, "split")
		c.Deal = war.Deal{A: cards[:split], B: cards[split:]}
	}
	return c
}), 1, 4)

// requireRoundTrip checks that cases come back from every layout that is named, and
// that detection either finds the same or asks for the layout.
func requireRoundTrip(t require.TestingT, cases []job.NamedDeal) {
	for _, layout := range deals.Layouts() {
		text, want := writeSet(t, layout, cases), slices.Clone(cases)
		for i := range want {
			switch layout {
			case deals.JSON:
			case deals.CSV:
				want[i].Name = regexp.MustCompile(`[^\P{Cc}\t\n]`).ReplaceAllStringFunc(want[i].Name, func(char string) string {
					return fmt.Sprintf(`\u%04x`, []rune(char)[0])
				})
			default:
				want[i].Name = ""
			}
		}
		set, err := read(text, layout)
		require.NoError(t, err, text)
		require.Equal(t, want, set.Cases, text)

		set, err = read(text, deals.Detect)
		if err != nil {
			require.ErrorContains(t, err, "set layout to", text)
		} else {
			require.Equal(t, want, set.Cases, text)
		}
	}
}

func TestAnySetComesBackFromAnyLayout(t *testing.T) {
	t.Parallel()
	wartest.Check(t, func(t *rapid.T) { requireRoundTrip(t, sets.Draw(t, "cases")) })
}

func TestGeneratedSetsNeedNoLayout(t *testing.T) {
	t.Parallel()
	wartest.Check(t, func(t *rapid.T) {
		cards := rapid.IntRange(3, 9).Draw(t, "cards")
		cases := generated(rapid.IntRange(1, 4).Draw(t, "cases"), cards,
			rapid.Uint64().Draw(t, "seed"), rapid.IntRange(1, cards-1).Draw(t, "split"))
		for _, layout := range deals.Layouts() {
			set, err := read(writeSet(t, layout, cases), deals.Detect)
			require.NoError(t, err)
			require.Equal(t, deals.Set{Cases: cases, Paths: []string{""}, Layouts: []deals.Layout{layout}}, set)
		}
	})
}

func TestACountedFileThatIsCutShortIsRefused(t *testing.T) {
	t.Parallel()
	wartest.Check(t, func(t *rapid.T) {
		// No card is a count, so each cut reads as lines if it has an even number of them.
		cases := generated(rapid.IntRange(1, 4).Draw(t, "cases"), rapid.IntRange(5, 12).Draw(t, "cards"), 1, 0)
		for _, c := range cases {
			for _, deck := range [][]war.Card{c.Deal.A, c.Deal.B} {
				for i := range deck {
					deck[i] += 100
				}
			}
		}
		text := strings.TrimSpace(writeSet(t, deals.Counted, cases))
		for cut, char := range text {
			if (char == ' ' || char == '\n') && strings.Contains(text[:cut], " ") {
				_, err := read(text[:cut], deals.Detect)
				require.Error(t, err, text[:cut])
			}
		}
	})
}
