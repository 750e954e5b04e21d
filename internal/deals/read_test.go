package deals_test

import (
	"fmt"
	"io"
	"strings"
	"testing"
	"testing/iotest"

	"github.com/stretchr/testify/require"

	"warpath/internal/deals"
	"warpath/internal/fileset"
	"warpath/internal/fileset/filetest"
	"warpath/internal/job"
)

// The deals of most samples, as show gives them.
const (
	one = "4 9 1 | 6 2 8 3 7 5"
	two = one + " / 2 5 4 | 1 3"
)

type sample struct {
	name   string
	layout deals.Layout
	text   string
	want   string
}

// samples read with no option.
var samples = []sample{
	{"spaces", deals.Lines, "4 9 1\n6 2 8 3 7 5\n2 5 4\n1 3\n", two},
	{"tabs", deals.Lines, "4\t9\t1\n6\t2\t8\t3\t7\t5\n2\t5\t4\n1\t3\n", two},
	{"ragged sheet", deals.Lines, "4;9;1;;;\n6;2;8;3;7;5\n;;;;;\n2;5;4;;;\n1;3;;;;\n", two},
	{"quoted cells", deals.Lines, `"4","9","1",""` + "\n" + `"6","2","8","3","7","5"` + "\n", one},
	{"data frame", deals.Lines, "4,9,1,,,\n6,2,8,3.0,7.0,5.00\n", one},
	{"brackets", deals.Lines, "[4, 9, 1]\n(6, 2, 8, 3, 7, 5)\n{2, 5, 4},\n[1, 3]\n", two},
	{"braces first", deals.Lines, "{4, 9, 1}\n{6, 2, 8, 3, 7, 5}\n", one},
	{"mixed separators", deals.Lines, "4, 9;1\n6 2,8\t3;7\u00A05\n", one},
	{"one-card deck", deals.Lines, "3\n1 2\n", "3 | 1 2"},
	{"one-card deck of any cards", deals.Lines, "50\n10 20\n", "50 | 10 20"},
	{"one-card decks throughout", deals.Lines, "50\n10 20\n30\n5 6\n", "50 | 10 20 / 30 | 5 6"},
	{"one-card deck, then any cards", deals.Lines, "3\n1 2\n70 5\n9 40\n", "3 | 1 2 / 70 5 | 9 40"},
	{"cards that could be sizes", deals.Lines, "2 4 7\n3 1 6 5\n", "2 4 7 | 3 1 6 5"},
	{"a deck that starts with 1", deals.Lines, "1 5\n7 9\n", "1 5 | 7 9"},
	{"lowest and highest", deals.Lines, "0 2147483647\n007 12\n", "0 2147483647 | 7 12"},
	{"two-card cases", deals.Lines, "2\n1\n\n1\n2\n\n2\n1\n", "2 | 1 / 1 | 2 / 2 | 1"},
	{"two cards", deals.Lines, "1\n5\n", "1 | 5"},
	{"hundreds", deals.Lines, "100,200\n300,400\n", "100 200 | 300 400"},
	{"NumPy's savetxt", deals.Lines, "4.000000000000000000e+00 1.200000000000000000e+01\n0E+00 1.50E+02\n", "4 12 | 0 150"},
	{"NumPy's floats", deals.Lines, "[4. 9. 1.]\n[ 6.  2.  8.  3.  7.  5.]\n", one},
	{"data from the second column", deals.Lines, ",4,9,1\n,6,2,8,3,7,5\n", one},
	{"pandas, no names", deals.Lines, ",0,1,2,3,4,5\n0,4,9,1,,,\n1,6,2,8,3,7,5\n", one},

	{"both sizes above", deals.Counted, "3 6\n4 9 1\n6 2 8 3 7 5\n3 2\n2 5 4\n1 3\n", two},
	{"sizes above columns", deals.Counted, "7\n2\n5\n17\n9\n40\n12\n30\n7\n3\n6\n8\n10\n50\n1\n20\n", "2 5 17 9 40 12 30 | 3 6 8 10 50 1 20"},
	{"sizes above wrapped decks", deals.Counted, "1\n3\n4 9\n1\n6\n6 2 8 3\n7 5\n", one},
	{"joined files", deals.Counted, "1\n9\n4 9 1\n6 2 8 3 7 5\n1\n5\n2 5 4\n1 3\n", two},
	{"cases", deals.Counted, "2\n4 9 1\n6 2 8 3 7 5\n2 5 4\n1 3\n", two},
	{"cards", deals.Counted, "9\n4 9 1\n6 2 8 3 7 5\n5\n2 5 4\n1 3\n", two},
	{"cases and cards", deals.Counted, "2\n9\n4 9 1\n6 2 8 3 7 5\n5\n2 5 4\n1 3\n", two},
	{"sizes beside", deals.Counted, "3 4 9 1\n6 6 2 8 3 7 5\n3 2 5 4\n2 1 3\n", two},
	{"sizes above", deals.Counted, "3\n4 9 1\n6\n6 2 8 3 7 5\n", one},
	{"every count", deals.Counted, "2\n9\n3\n4 9 1\n6\n6 2 8 3 7 5\n5\n3\n2 5 4\n2\n1 3\n", two},
	{"sizes and brackets", deals.Counted, "1\n3 [4, 9, 1]\n6 [6, 2, 8, 3, 7, 5]\n", one},
	{"a deck that could be both sizes", deals.Counted, "2\n5\n2 1\n6 4\n10 9 2\n", "5 | 2 1 / 6 4 | 10 9 2"},
	{"one size for both", deals.Counted, "4\n2 7 1 6\n8 3 5 4\n", "2 7 1 6 | 8 3 5 4"},
	{"one size for both, twice", deals.Counted, "2\n1 4\n3 2\n3\n6 1 2\n4 5 3\n", "1 4 | 3 2 / 6 1 2 | 4 5 3"},
	{"as many cases as a deck has cards", deals.Counted, "2\n40 90\n60 80\n20 50\n10 30\n", "40 90 | 60 80 / 20 50 | 10 30"},
	{"a zero at the end", deals.Counted, "9\n4 9 1\n6 2 8 3 7 5\n5\n2 5 4\n1 3\n0\n", two},
	{"sizes above short columns", deals.Counted, "3\n4\n9\n1\n4\n6\n2\n8\n30\n3\n7\n5\n20\n4\n1\n6\n9\n8\n", "4 9 1 | 6 2 8 30 / 7 5 20 | 1 6 9 8"},
	{"from zero", deals.Counted, "2 0 3\n2 1 2\n", "0 3 | 1 2"},
	{"any cards", deals.Counted, "1\n40 70\n10 90\n", "40 70 | 10 90"},

	{"below", deals.Players, "Player 1:\n4\n9\n1\n\nPlayer 2:\n6\n2\n8\n3\n7\n5\n", one},
	{"beside", deals.Players, "player 1: 4, 9, 1\nPLAYER 2 6 2 8\n3 7 5\nPlayer1 :2 5 4\nPlayer #2: [1, 3]\n", two},
	{"second first", deals.Players, "Player 2: 6 2 8 3 7 5\nPlayer 1: 4 9 1\n", one},
	{"decks", deals.Players, "Deck A: 4 9 1\nDeck B: 6 2 8 3 7 5\na = 2 5 4\nb = 1 3\n", two},
	{"possessive", deals.Players, "Player 1's deck: 4, 9, 1\nPlayer 2’s cards\n6 2 8 3 7 5\n", one},
	{"one line", deals.Players, "Player 1:,4,9,1,,Player 2:,6,2,8,3,7,5\nA: 2 5 4 | B: 1 3\n", two},
	{"blocks", deals.Players, "4\n9\n1\n\n6\n2\n8\n3\n7\n5\n", one},
	{"blocks of any cards", deals.Players, "40\n90\n10\n\n\n60\n20\n80\n", "40 90 10 | 60 20 80"},
	{"short blocks", deals.Players, "1\n4\n\n3\n2\n", "1 4 | 3 2"},

	{"semicolon", deals.Pairs, "4,9,1;6,2,8,3,7,5\n2,5,4;1,3\n", two},
	{"bar and slash", deals.Pairs, "4;9;1 | 6;2;8;3;7;5 |\n|\n2 5 4/1 3\n", two},
	{"two lists", deals.Pairs, "[4, 9, 1] [6, 2, 8, 3, 7, 5]\n([2, 5, 4], [1, 3])\n", two},
	{"two columns", deals.Pairs, "4 9 1,6 2 8 3 7 5\n2 5 4,1 3\n", two},
	{"two quoted columns", deals.Pairs, `"4,9,1","6,2,8,3,7,5"` + "\n", one},
	{"any cards", deals.Pairs, "100,200;300,400\n5,6;7,8\n", "100 200 | 300 400 / 5 6 | 7 8"},

	{"plain", deals.CSV, "a,b\n4 9 1,6 2 8 3 7 5\n2 5 4,1 3\n", two},
	{"named", deals.CSV, "Name,A,B\n\"Łódź, \"\"1\"\"\",4 9 1, \"6,2,8,3,7,5\" \n,2 5 4,1 3\n", `Łódź, "1": ` + two},
	{"reordered", deals.CSV, "sep=;\nDeck B;Notes;deck_a;;\n6,2,8,3,7,5;easy;[4,9,1];;\n", one},
	{"indexed", deals.CSV, "\ta\tb\n0\t4 9 1\t6 2 8 3 7 5\n", one},
	{"numbered", deals.CSV, "#,a,b\n1,4 9 1,6 2 8 3 7 5\n", one},
	{"joined", deals.CSV, "a,b\n4 9 1,6 2 8 3 7 5\n\uFEFFa,b\n2 5 4,1 3\n", two},
	{"inches", deals.CSV, "name,a,b\n5\" disk,4 9 1,6 2 8 3 7 5\n", `5" disk: ` + one},
	{"hash", deals.CSV, "name,a,b\n# old,1 2,3 4\n\"#1\",4 9 1,6 2 8 3 7 5\n", "#1: " + one},

	{"object", deals.JSON, `{"cases": [{"a": [4,9,1], "b": [6,2,8,3,7,5]}, [[2,5,4],[1,3]]]}`, two},
	{"list of objects", deals.JSON, `[{"B": [6,2,8,3,7,5], "A": [4,9,1.0], "Name": null}]`, one},
	{"list of lists", deals.JSON, "[\n [\n  [4,9,1],\n  [6,2,8,3,7,5]\n ],\n [[2,5,4],[1,3]]\n]\n", two},
	{"one case", deals.JSON, `{"name": "\u00e9\"\\", "a": [4,9,1], "b": [6,2,8,3,7,5]}`, `é"\: ` + one},
	{"a case a line", deals.JSON, "[[4,9,1],[6,2,8,3,7,5]]\n{\"a\":[2,5,4],\"b\":[1,3]}\n", two},
}

func show(set deals.Set) string {
	cases := make([]string, len(set.Cases))
	for i, c := range set.Cases {
		cases[i] = strings.Trim(fmt.Sprint(c.Deal.A), "[]") + " | " + strings.Trim(fmt.Sprint(c.Deal.B), "[]")
		if c.Name != "" {
			cases[i] = c.Name + ": " + cases[i]
		}
	}
	return strings.Join(cases, " / ")
}

func readWith(r io.Reader, layout deals.Layout, given job.Options) (deals.Set, error) {
	return deals.Read([]fileset.File{{Open: func() (io.ReadCloser, error) { return io.NopCloser(r), nil }}}, layout, given)
}

func readFrom(r io.Reader, layout deals.Layout) (deals.Set, error) {
	return readWith(r, layout, job.Options{})
}

func read(text string, layout deals.Layout) (deals.Set, error) {
	return readFrom(strings.NewReader(text), layout)
}

func TestReadsEveryLayoutInEveryDisguise(t *testing.T) {
	t.Parallel()
	for _, s := range samples {
		t.Run(string(s.layout)+"/"+s.name, func(t *testing.T) {
			t.Parallel()
			for name, disguise := range filetest.Disguises {
				for _, layout := range []deals.Layout{deals.Detect, s.layout} {
					set, err := readFrom(iotest.OneByteReader(strings.NewReader(disguise(s.text))), layout)
					require.NoError(t, err, name)
					require.Equal(t, s.want, show(set), name)
					require.Equal(t, s.layout, set.Layouts[0], name)
				}
			}
		})
	}
}

func TestAHeaderShowsWhichColumnsAreCards(t *testing.T) {
	t.Parallel()
	for _, text := range []string{
		",c1,c2,c3\n0,7,12,10\n1,5,9,3\n",
		";c1;c2;c3\n17;7;12;10\n4;5;9;3\n",
		",top,middle,bottom\n0,7,12,10\n1,5,9,3\n",
		`"","V1","V2","V3"` + "\n" + `"1",7,12,10` + "\n" + `"2",5,9,3`,
		`"V1" "V2" "V3"` + "\n" + `"1" 7 12 10` + "\n" + `"2" 5 9 3`,
		"deck\tcard 1\tcard 2\tcard 3\n1\t7\t12\t10\n2\t5\t9\t3\n",
		"ID,top,middle,bottom\n0,7,12,10\n1,5,9,3\n",
		",c1,c2,c3\n,7,12,10\n1,5,9,3\n",
		"   0   1   2\n0  7  12  10\n1  5   9   3\n",
		"c1,c2,c3\n7,12,10\n5,9,3\n",
		",c1,c2,c3\n,7,12,10\n,5,9,3\n",
		",A title in the middle,\n7,12,10\n5,9,3\n",
	} {
		for _, layout := range []deals.Layout{deals.Detect, deals.Lines} {
			set, err := read(text, layout)
			require.NoError(t, err, text)
			require.Equal(t, "7 12 10 | 5 9 3", show(set), text)
		}
	}
}

func TestJSONMayBeTypedByHand(t *testing.T) {
	t.Parallel()
	set, err := read("{\"name\":\u00A0\"a\u00A0cup\",\n\u00A0# the options\n\"Stall_limit\": null, \"target\": 7.0,\n"+
		`"layout": "json", "suits": "CDHS", "a": ["K\u2665"], "b": ["2C"]}`, deals.Detect)
	require.NoError(t, err)
	require.Equal(t, "a\u00A0cup: 47 | 1", show(set))
	require.EqualValues(t, 7, set.Options.Target)
}

func TestSaysWhichLineItSkipped(t *testing.T) {
	t.Parallel()
	for text, want := range map[string]string{
		"# top\n1 2\n3 4\n":       "[]",
		"\nFinals\n1 2\n3 4\n":    "[{ 2 Finals}]",
		",0,1\n0,4,1\n1,2,3\n":    "[{ 1 ,0,1}]",
		"Finals\n[[1, 2], [3]]\n": "[{ 1 Finals}]",
	} {
		set, err := read(text, deals.Detect)
		require.NoError(t, err)
		require.Equal(t, want, fmt.Sprint(set.Skipped))
	}
}
