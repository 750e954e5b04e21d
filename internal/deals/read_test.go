package deals_test

import (
	"errors"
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
	"warpath/internal/textfile"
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

// refusals are files with the part of the message that names their fault.
var refusals = []struct{ text, want string }{
	{"", "no deals"},
	{"Title\n# nothing\n\n", "no deals"},
	{"1 2\n3 4\n5 6\n7 5\n", "line 4, case 2: card 5 appears twice; ties are not supported"},
	{"1 2 1\n3 4\n", "line 1, case 1: card 1 appears twice"},
	{"1 2\n2 3\n", "line 2, case 1: card 2 appears twice"},
	{"4 2\n3 1\n5 6\n", "line 3, case 2: this deck has no second deck"},
	{"4 9 16 2 8 3 7 5", "only one deck; with curl, use --data-binary"},
	{"[]\n[1, 2]\n", "line 1, case 1: deck a is empty"},
	{"4 2\n3 1\n5 -6\n7 8\n", `line 3, case 2: "-6" is not a card`},
	{"4 2.5\n3 1\n", `"2.5" is not a card`},
	{"4 2.000\n3 1\n", `"2.000" is not a card`},
	{"4 2147483648\n3 1\n", `"2147483648" is not a card`},
	{"4 1.23E+09\n3 1\n", "a spreadsheet may have rounded it"},
	{"4 2\x00\n3 1\n", "this is not text"},
	{"4 2 #5\n3 1\n", `"#5" is not a card`},
	{"Title\nSubtitle\n4 2\n3 1\n", `line 2, case 1: "Subtitle" is not a card`},
	{"[4, 2\n3, 1]\n", "line 1, case 1: the brackets do not match"},
	{"[1] 4 2\n[1] 3 5\n", "the brackets do not match"},
	{"A  B\n7  5\n2  1\n4  3\n6  8\n", "line 1: the decks seem to be in columns"},
	{"tests/\x00\x00\x00\x00", "line 1, case 1: this is not text"},
	{"BZh91AY&SY\xC3\x1D\x00\x00", "this is not text"},
	{"1\x00 \x002\x00\n\x003\x00", "this is not text"},
	{"\xFF\xFE\x00\x00{\x00\x00\x00", "this is not text"},
	{"\x89PNG\r\n\x1A\n", "this is not text"},
	{"1. 7 2 10\n2. 5 9 3\n", `"1." is not a card`},
	{"4 15e0x\n3 1\n", "is not a card"},
	{"4 1x0e1\n3 1\n", "is not a card"},
	{"4 1e+01\n3 1\n", `"1e+01" is not a card`},
	{"4 1.25e+01\n3 1\n", `"1.25e+01" is not a card`},
	{"4 3.000000000e+09\n3 1\n", "is not a card"},
	{"[[ 7  2 10]\n [ 5  9  3]]\n", "as NumPy prints it"},
	{"[([7, 2], [5, 9]), ([3, 8], [9, 2])]\n", "Python's notation"},
	{"[{'a': [7, 2], 'b': [5, 9]}]\n", "Python's notation"},

	// A count, a heading or a row number is never called a card that appears twice.
	{"0,1,2\n7,2,1\n5,9,3\n", "line 1: this seems to be a header or a line of counts"},
	{"1 6\n4 2 6\n5 1 3\n4 2 6\n5 1 3\n", "line 1: this seems to be a header or a line of counts"},
	{"5 5\n7 2 10 4 1\n5 9 3 8\n", "line 1: this seems to be a header or a line of counts"},
	{"1 4 2 6\n2 5 1 3\n", "seems to be a row number"},
	{"a1,a2,b1,b2\n1,2,3,4\n4,3,2,1\n", "line 1: this header puts both decks in a row"},
	{"c3,c2,c1,\n10,12,7,0\n3,9,5,1\n", "line 1: this header has the cards out of order"},
	{"case,c1,c2\n1,1,2\n1,3,4\n", "line 1: this header numbers 2 cards, but a row has 3 numbers"},
	{"5\n5\n2\n10\n4\n1\n4\n7\n9\n3\n", "there is one number a line"},
	{"4\n7\n2\n9\n5\n", "there is one number a line"},
	{"1\n4\n1 2\n3 4\n1\n4\n2 1\n3\n", "line 6, case 2: 4 cards stated, 3 found"},
	{"Player 1,Player 2\n14,3\n9,12\n5,\n", "the decks seem to be in columns"},
	{"Player 1:92631Player 2:584710", `"92631Player" is not a card`},

	// A line that has cards on it is never dropped.
	{"1O 2 3\n4 5\n", `line 1, case 1: "1O" is not a card`},
	{"l0\n2\n3\n\n4\n5\n6\n", `line 1, case 1: "l0" is not a card`},
	{"first 1 2;3 4\n2 1;4 3\n", `line 1, case 1: "first" is not a card`},
	{"first 1 2/3 4\n1 4/2 3\n", `line 1, case 1: "first" is not a card`},
	{"first 1|2\n2|1\n", `line 1, case 1: "first" is not a card`},
	{"one 2 3\n4 5 6\n", "line 1 was taken for a title"},
	{"AS KH 10D | QD JC 9S\n9 2 | 3 4\n", `line 1, case 1: "AS" is a playing card; set suits`},
	{"H7 SK|D2 CT\nS3 DA|C9 HQ\n", `line 1, case 1: "H7" is a playing card; set suits`},
	{"Queen of Hearts, 4 of Clubs\n9 of Diamonds, King of Clubs\n", `line 1, case 1: "Queen" is not a card; write a playing card as its rank and suit, as in QH`},
	{"QD\n5H\n", `line 1, case 1: "QD" is a playing card; set suits`},
	{"K Q 10 | J 9 2\n9 2 | 3 4\n", `line 1, case 1: "K" is not a card; give playing cards a suit`},
	{"#N/A,2;3,4\n2,1;4,3\n", `line 1, case 1: "#N" is not a card`},
	{"name,a,b\n#1,1 2,3 4\nx,1 2,3 4\n", "line 2, case 1: this may be a comment or a row"},

	{"3\n4 9 1\n6 2 8\n2 5 4\n1 3\n", "line 1: 3 cases stated, 2 found"},
	{"1\n4 9 1\n6 2 8\n2 5 4\n1 3\n", "line 1: 1 case stated, 2 found"},
	{"2\n40 90\n60 20\n50 30\n", "line 4, case 2: this deck has no second deck"},
	{"2\n4 9\n3\n6 8\n", "line 4, case 1: 3 cards stated, 2 found"},
	{"3 40 90 10\n4 60 20\n", "line 2, case 1: 4 cards stated, 2 found"},
	{"1\n3 40 90 10\n4 60 20\n", "line 3, case 1: 4 cards stated, 2 found"},
	{"2\n4 9\n3\n6 8\n2\n5 7\n2\n1 8\n", "line 4, case 1: 3 cards stated, 2 found"},
	{"1\n10\n5 70 20\n", "line 3, case 1: 5 cards stated, 2 found"},
	{"2\n4\n40 90\n60 20\n", "2 cases stated, 1 found"},
	{"3\n12 47 25\n38 60 9\n3\n71 33 14\n42 26\n", "line 6, case 2: 3 cards stated, 2 found"},
	{"2\n5 6\n2\n6 7\n", "line 4, case 1: card 6 appears twice"},
	{"1\n2 40 70\n3 10 90 50\n", "may be counts or cards"},

	{"Player 1: 1 2\n", "the heading Player 2: is missing"},
	{"Player 1: 1 2\nPlayer 1: 3 4\nPlayer 2: 5\n", "line 1, case 1: this deck has no second deck"},
	{"Player 1:\nPlayer 2: 3 4\n", "line 1, case 1: deck a is empty"},
	{"Player 1: 1\nPlayer 2: 2\nPlayer 3: 3\n", `line 3, case 1: "Player" is not a card`},
	{"Player 1: 1 | 2\nPlayer 2: 3\n", "more than one deck"},
	{"4\n9\n1\n\n6\n2\n4\n", "card 4 appears twice"},
	{"4\n9\n1\n\n6\n2\n8\n\n3\n7\n", "line 9, case 2: this deck has no second deck"},
	{"4\n9\n1\n\n6\n\n2\n8\n\n3\n7\n", "there are 4 blocks"},

	{"1 2 | 3 4\n5 6 7 8\n", "line 2, case 2: the two decks must be apart by one"},
	{"1 | 2 | 3\n", "the two decks must be apart by one"},
	{"1 2 |\n", "deck b is empty"},
	{"10 20;30 40\n50 60 70 80\n", "line 1: this line seems to hold two decks"},

	{"a,b\n", "no deals"},
	{"a,b\n1,2,3,4\n", "line 2, case 1: cell 3 has no heading"},
	{"a,b\n1 2\n", "line 2, case 1: deck b is empty"},
	{"a,b,a\n1,2,3\n", "the column a twice"},
	{"a,b\n\"1 2,3 4\n5,6\n", "line 2, case 1: a quote is never closed"},
	{"a,b\n\"1\" 2,3\n", "a quote is out of place"},
	{"id,left,right\n1,70 20,50 90\n2,71 21,51 91\n", "call the columns of the decks a and b"},
	{"name,a\n,10 20\n,30 40\n", "line 1: this header has a column for one deck only"},
	{"Deck B;Name\n10 20;\n30 40;\n", "line 1: this header has a column for one deck only"},
	{"2\n0\n0\n7\n0\n1\n0\n1\n", "cannot tell the layout: read as counted, "},
	{"name,a,b\nx\x00,1,2\n", "with no NUL"},
	{"name,a,b\nKo\x9Aice,1,2\n", "name must be valid UTF-8"},
	{"name,a,b\n" + strings.Repeat("é", 201) + ",1,2\n", "name has 201 characters"},

	{`[]`, "no deals"},
	{`{"cases": []}`, "no deals"},
	{`{"name": "x"}`, "no deals"},
	{"[{\"a\": [1], \"b\": [2]},\n{\"a\": [1], \"b\": []}]", "line 2, case 2: deck b is empty"},
	{`{"a": [1]}`, "deck b is missing"},
	{`[[1], [2], [3]]`, "just two lists"},
	{`{"a": [1, "two"], "b": [3]}`, `"two" is not a card`},
	{`{"a": [1, [2]], "b": [3]}`, "deck a must be a list of cards"},
	{`{"a": [1, ""], "b": [3]}`, "deck a must be a list of cards"},
	{`{"a": [1, null], "b": [3]}`, `"null" is not a card`},
	{`{"a": "1 2", "b": [3]}`, "deck a must be a list"},
	{`{"a": [1], "b": [2], "a": [3]}`, `"a" is given twice`},
	{`{"cases": [{"a": [1], "b": [2], "c": [3]}]}`, `case 1: unknown field "c"`},
	{`{"cases": [[[1], [2]]], "a": [1], "b": [2]}`, "give one of"},
	{`{"cases": [[[1], [2]]], "generate": {}}`, "not both"},
	{`{"cases": [[[1], [2]]], "layout": "csv"}`, "but this is json"},
	{`[[1], [2]] {"a": [1], "b": [2], "target": 5}`, "job options must be"},
	{`{"name": "\u0000", "cases": [[[1], [2]]]}`, "with no NUL"},
	{`{"name": "\ud800", "cases": [[[1], [2]]]}`, "not valid UTF-8"},
	{"{\"name\": \"\xFF\", \"cases\": [[[1], [2]]]}", "not valid UTF-8"},
	{`{"deals": [[[1], [2]]]}`, `unknown field "deals"`},
}

func TestRefusalsNameTheCause(t *testing.T) {
	t.Parallel()
	for _, r := range refusals {
		_, err := read(r.text, deals.Detect)
		require.ErrorContains(t, err, r.want, "%.80q", r.text)
		require.ErrorAs(t, err, new(*textfile.Error))
		require.Equal(t, strings.Contains(err.Error(), "json.dump"), errors.Is(err, textfile.ErrMalformed), "%.80q", r.text)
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

func TestAFileMustBeInTheLayoutThatIsGiven(t *testing.T) {
	t.Parallel()
	for _, s := range []sample{
		{layout: deals.Lines, text: "[[1],[2]]", want: "layout is lines, but the file starts as json does"},
		{layout: deals.Lines, text: "1 | 2\n3 | 4", want: "more than one deck"},
		{layout: deals.Pairs, text: "1 2\n3 4", want: "must be apart by"},
		{layout: deals.CSV, text: "1,2", want: "needs a header"},
		{layout: deals.JSON, text: "1 2\n3 4", want: "must start with"},
		{layout: deals.Players, text: "1 2\n3 4", want: "no second deck"},
		{layout: deals.Counted, text: "2\n1 2 5\n3 4 6", want: "2 cases stated, 1 found"},
		{layout: deals.Counted, text: "5\n70 20 10", want: "no second deck"},
		{layout: "xml", text: "1 2\n3 4", want: `layout is "xml"`},
	} {
		_, err := read(s.text, s.layout)
		require.ErrorContains(t, err, s.want)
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

func TestDamagedSyntaxIsMalformed(t *testing.T) {
	t.Parallel()
	const whole = `{"name": "a\"b", "reuse": true, "cases": [{"a": [10, 2], "b": [3], "name": null}, [[1], [2]]]}`
	for cut := 1; cut < len(whole); cut++ {
		_, err := read(whole[:cut], deals.Detect)
		require.ErrorIs(t, err, textfile.ErrMalformed, whole[:cut])
		require.ErrorContains(t, err, "the JSON ends early", whole[:cut])
	}
	packed := filetest.Gzipped("1 2\n3 4\n")
	for cut := 2; cut < len(packed); cut++ {
		_, err := read(packed[:cut], deals.Detect)
		require.ErrorIs(t, err, textfile.ErrMalformed, cut)
	}
	for _, text := range []string{`[[1,],[2]]`, `[[1 2],[3]]`, `{a: [1]}`, `{"a" [1]}`, `[[1],[2]] x`, `{"name": "\q"}`, `{"name": nil}`, strings.Repeat("[", 100_000)} {
		_, err := read(text, deals.Detect)
		require.ErrorIs(t, err, textfile.ErrMalformed, text)
	}
}

func TestAFailedReadIsNeverTakenForTheEnd(t *testing.T) {
	t.Parallel()
	for _, text := range []string{
		"1 2\n3 45", "a,b\n\"1\n2\",3", "A: 1\nB: 23", `{"name": "x", "a": [1], "b": [2]}`,
		filetest.Gzipped("1 2\n3 4\n"), filetest.Disguises["UTF-16LE"]("1 2\n3 4\n"),
	} {
		for cut := range len(text) + 1 {
			broken := io.MultiReader(strings.NewReader(text[:cut]), iotest.ErrReader(io.ErrUnexpectedEOF))
			_, err := readFrom(broken, deals.Detect)
			require.ErrorAs(t, err, new(*textfile.ReadError), "%q", text[:cut])
			require.ErrorIs(t, err, io.ErrUnexpectedEOF)
			require.NotErrorAs(t, err, new(*textfile.Error))
		}
	}
}

func TestADeckThatASpreadsheetCutIsRefused(t *testing.T) {
	t.Parallel()
	var deck strings.Builder
	for card := range 9000 {
		fmt.Fprint(&deck, 20_000+card, " ")
	}
	_, err := read("a,b\n"+deck.String()+",9\n", deals.Detect)
	require.NoError(t, err)
	for _, first := range []string{"", "7 ", "77 ", "777 ", "7777 ", "77777 ", "777777 "} {
		_, err := read("a,b\n"+(first + deck.String())[:32767]+",9\n", deals.Detect)
		require.ErrorContains(t, err, "a spreadsheet may have cut deck a", first)
	}
}
