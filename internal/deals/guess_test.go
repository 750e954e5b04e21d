package deals_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"warpath/internal/deals"
	"warpath/internal/job"
	"warpath/internal/war"
)

// form writes deals in one of the ways that the docs list, or returns "" if it cannot hold them.
type form func(set []war.Deal) string

func join(deck []war.Card, between string) string {
	return strings.ReplaceAll(strings.Trim(fmt.Sprint(deck), "[]"), " ", between)
}

// eachCase fills a pattern with the two decks of each case.
func eachCase(pattern, between string) form {
	return func(set []war.Deal) (text string) {
		for _, d := range set {
			text += fmt.Sprintf(pattern, join(d.A, between), join(d.B, between))
		}
		return text
	}
}

// counted has a pattern for the sizes of the decks, and their cards.
func counted(cases, cards bool, pattern, between, end string) form {
	return func(set []war.Deal) (text string) {
		if cases {
			text = fmt.Sprintln(len(set))
		}
		for _, d := range set {
			if strings.Contains(pattern, "{both}") && len(d.A) != len(d.B) {
				return ""
			}
			if cards {
				text += fmt.Sprintln(d.Size())
			}
			text += strings.NewReplacer("{a}", strconv.Itoa(len(d.A)), "{b}", strconv.Itoa(len(d.B)), "{both}", strconv.Itoa(len(d.A)),
				"A", join(d.A, between), "B", join(d.B, between)).Replace(pattern)
		}
		return text + end
	}
}

func forms() map[string]form {
	all := map[string]form{
		"blocks": func(set []war.Deal) string {
			if len(set) > 1 {
				return ""
			}
			return eachCase("%s\n\n%s\n", "\n")(set)
		},
	}
	for _, pattern := range []string{"%s\n%s\n", "[%s]\n[%s]\n", "%s | %s\n", "%s/%s\n", "[%s] [%s]\n", "Player 1: %s\nPlayer 2: %s\n", "A: %s B: %s\n"} {
		for _, between := range []string{" ", ",", "\t", ";"} {
			all[fmt.Sprintf("%q %q", pattern, between)] = eachCase(pattern, between)
		}
	}
	all["semicolon"] = eachCase("%s;%s\n", ",")
	for _, pattern := range []string{"A\nB\n", "{a} A\n{b} B\n", "{a}\nA\n{b}\nB\n", "{a} {b}\nA\nB\n", "{both}\nA\nB\n"} {
		for _, c := range [][2]bool{{false, false}, {false, true}, {true, false}, {true, true}} {
			name, plain := fmt.Sprintf("%q cases=%t cards=%t", pattern, c[0], c[1]), counted(c[0], c[1], pattern, " ", "")
			all[name] = plain
			if strings.Contains(pattern, "}\nA") {
				all[name+" in a column"] = counted(c[0], c[1], pattern, "\n", "")
			}
			if c[0] {
				all[name+" joined"] = func(set []war.Deal) string {
					if len(set) < 2 || plain(set) == "" {
						return ""
					}
					return plain(set[:1]) + plain(set[1:])
				}
			} else if c[1] || pattern[0] == '{' {
				all[name+" ending in 0"] = counted(false, c[1], pattern, " ", "0\n")
			}
		}
	}
	return all
}

// randomSet has decks of least to most cards. They are 1 to n, or small enough to pass for counts, or large.
func randomSet(random *rand.Rand, least, most int) (set []war.Deal, consecutive bool) {
	spare, even := []int{0, 0, 3, 10, 1000}[random.IntN(5)], random.IntN(2) == 0
	for range 1 + random.IntN(4) {
		a, b := least+random.IntN(most-least+1), least+random.IntN(most-least+1)
		if even {
			b = a
		}
		cards := make([]war.Card, a+b)
		for i, card := range random.Perm(a + b + spare)[:a+b] {
			cards[i] = war.Card(card + 1)
		}
		set = append(set, war.Deal{A: cards[:a], B: cards[a:]})
	}
	return set, spare == 0
}

func runsFromOne(set deals.Set) bool {
	return !slices.ContainsFunc(set.Deals(), func(d war.Deal) bool { return int(slices.Max(slices.Concat(d.A, d.B))) > d.Size() })
}

func TestEveryFormGivesTheSameDealsOrARefusal(t *testing.T) {
	t.Parallel()
	for name, write := range forms() {
		random := rand.New(rand.NewPCG(1, 0))
		for range 150 {
			want, _ := randomSet(random, 1, 3)
			text := write(want)
			set, err := read(text, deals.Detect)
			if text == "" || err != nil || slices.EqualFunc(want, set.Deals(), war.Deal.Equal) {
				continue
			}
			// By chance the same text is also a test set of the cards 1 to n, and the docs let that win.
			_, _, cards := set.Cards()
			assert.True(t, runsFromOne(set) && (set.Layouts[0] == deals.Lines || cards >= 7), "%s: %q was read as %s", name, text, show(set))
		}
	}
}

func TestEveryFormOfAnOrdinaryDealIsRead(t *testing.T) {
	t.Parallel()
	for name, write := range forms() {
		random := rand.New(rand.NewPCG(2, 0))
		for range 30 {
			want, consecutive := randomSet(random, 4, 12)
			if text := write(want); text != "" {
				set, err := read(text, deals.Detect)
				if err != nil && !consecutive {
					require.ErrorContains(t, err, "cannot tell the layout", "%s: %q", name, text)
					continue
				}
				require.NoError(t, err, "%s: %q", name, text)
				require.Equal(t, want, set.Deals(), "%s: %q", name, text)
			}
		}
	}
}

func TestOurOwnTinySetsNeverComeBackAsOtherDeals(t *testing.T) {
	t.Parallel()
	random := rand.New(rand.NewPCG(3, 0))
	for range 500 {
		set, _ := randomSet(random, 1, 1+random.IntN(3))
		cases := make([]job.NamedDeal, len(set))
		for i, deal := range set {
			cases[i].Deal = deal
		}
		requireRoundTrip(t, cases)
	}
}

func TestLayoutSettlesAFileInDoubt(t *testing.T) {
	t.Parallel()
	for _, s := range []sample{
		{"sizes or cards", deals.Lines, "2 30 80\n1 60\n", "2 30 80 | 1 60"},
		{"sizes or cards", deals.Counted, "2 30 80\n1 60\n", "30 80 | 60"},
		{"sizes or cards after a count", deals.Counted, "1\n2 30 80\n1 60\n", "30 80 | 60"},
		{"tiny cases with their sizes", deals.Counted, "1\n40\n1\n70\n1\n10\n1\n90\n1\n20\n1\n30\n", "40 | 70 / 10 | 90 / 20 | 30"},
		{"sizes that fit a rarer shape too", deals.Counted, "1\n14\n1\n3\n1\n8\n1\n5\n1\n9\n1\n3\n1\n1\n1\n11\n", "14 | 3 / 8 | 5 / 9 | 3 / 1 | 11"},
		{"one size for both", deals.Counted, "3\n12 47 25\n38 60 9\n3\n71 33 14\n42 26 55\n", "12 47 25 | 38 60 9 / 71 33 14 | 42 26 55"},
		{"too few cards to vouch for the counts", deals.Lines, "3\n1 2 4\n2\n3 5\n", "3 | 1 2 4 / 2 | 3 5"},
		{"cut short or not", deals.Lines, "2\n30 80\n", "2 | 30 80"},
		{"semicolons", deals.Lines, "10;20\n30;40\n", "10 20 | 30 40"},
		{"semicolons", deals.Pairs, "10;20\n30;40\n", "10 | 20 / 30 | 40"},
		{"short blocks", deals.Players, "10\n20\n\n30\n40\n", "10 20 | 30 40"},
		{"a lost blank line", deals.Lines, "4\n6\n1\n5\n2\n3\n", "4 | 6 / 1 | 5 / 2 | 3"},
		{"decks in columns", deals.CSV, "Player 1,Player 2\n4,6\n1,5\n2,3\n", "4 | 6 / 1 | 5 / 2 | 3"},
		{"any decks in columns", deals.CSV, ",a,b\n0,14,3\n1,9,12\n2,5,11\n", "14 | 3 / 9 | 12 / 5 | 11"},
		{"columns under names", deals.Lines, "Ann,Bo\n14,3\n9,12\n5,11\n2,7\n", "14 3 | 9 12 / 5 11 | 2 7"},
		{"bare columns", deals.Lines, "4 3\n9 12\n5 11\n2 7\n1 6\n10 8\n", "4 3 | 9 12 / 5 11 | 2 7 / 1 6 | 10 8"},
		{"wrapped decks", deals.Players, "7 2 10\n4 1\n\n5 9 3\n8 6\n", "7 2 10 4 1 | 5 9 3 8 6"},
		{"any wrapped decks", deals.Lines, "70 20 10\n40 11\n\n50 90 30\n80 60\n", "70 20 10 | 40 11 / 50 90 30 | 80 60"},
		{"row numbers", deals.Lines, "1 70 20\n2 50 90\n3 11 12\n4 14 13\n", "1 70 20 | 2 50 90 / 3 11 12 | 4 14 13"},
		{"two row numbers", deals.Lines, "0,70,20\n1,50,90\n", "0 70 20 | 1 50 90"},
		{"row numbers under a header", deals.Lines, "key,top,next\n1,70,20\n2,50,90\n", "1 70 20 | 2 50 90"},
		{"thousands", deals.Lines, "1,234 56 78\n90 12\n", "1 234 56 78 | 90 12"},
		{"thousands in a sheet", deals.Lines, "70,20,\"1,234\",4\n90,12\n", "70 20 1 234 4 | 90 12"},
		{"thousands", deals.Players, "A: 1 234;56;78\nB: 90\n", "1 234 56 78 | 90"},
	} {
		_, err := read(s.text, deals.Detect)
		require.ErrorContains(t, err, "set layout to", s.name)
		set, err := read(s.text, s.layout)
		require.NoError(t, err, s.name)
		require.Equal(t, s.want, show(set), s.name)
	}
}
