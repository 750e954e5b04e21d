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
