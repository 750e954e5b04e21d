package deals_test

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"warpath/internal/deals"
	"warpath/internal/textfile"
)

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
