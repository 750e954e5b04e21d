package solutions_test

import (
	"cmp"
	"fmt"
	"io"
	"iter"
	"strings"
	"testing"
	"testing/iotest"

	"github.com/stretchr/testify/require"

	"warpath/internal/fileset"
	"warpath/internal/fileset/filetest"
	"warpath/internal/job"
	"warpath/internal/solutions"
	"warpath/internal/textfile"
)

func readNamed(r io.Reader, names []string) iter.Seq2[job.Solution, error] {
	cases := make([]job.NamedDeal, len(names))
	for i, name := range names {
		cases[i].Name = name
	}
	return solutions.Read([]fileset.File{{Open: func() (io.ReadCloser, error) { return io.NopCloser(r), nil }}}, cases)
}

func solutionsIn(r io.Reader, cases int) iter.Seq2[job.Solution, error] {
	return readNamed(r, make([]string, cases))
}

// readSolutions lists the solutions of three cases as "number=moves", up to the first error.
func readSolutions(r io.Reader) (string, error) {
	var found []string
	for s, err := range readNamed(r, []string{"x", "y", "z"}) {
		if err != nil {
			return "", err
		}
		found = append(found, fmt.Sprintf("%d=%s", s.Number, s.Moves))
	}
	return strings.Join(found, " "), nil
}

var solutionSamples = []struct{ text, want string }{
	{"0110\n-\n1\n", "1=0110 3=1"},
	{"0 1 1 0\n[0, 0]\n\"1\";;\n", "1=0110 2=00 3=1"},
	{"[0,1,1,0]\n-\n-\n", "1=0110"},
	{"number,name,length,moves\n3,z,1,1\n2,,,\n1,\"y,\nz\",4,0110\n", "3=1 1=0110"},
	{"Moves;Case;Notes\n'0110;1;\n=\"00\";2.0;Ko\x9Aice\n", "1=0110 2=00"},
	{"moves\n0110\n-\n1\n", "1=0110 3=1"},
	{"number,moves\n", ""},
	{"Case #1: 01\nCase #3: -\ncase 2: 0 0\n", "1=01 2=00"},
	{`{"solutions": [{"number": 3, "name": "z", "length": 1, "moves": "1"}, {"number": 1, "length": null, "moves": null}]}`, "3=1"},
	{`[{"Number": 2, "Moves": "00"}]`, "2=00"},
	{"{\"number\": 2, \"moves\": \"00\"}\n{\"number\": 1, \"moves\": \"1\"}\n", "2=00 1=1"},
	{`["0110", null, "1"]`, "1=0110 3=1"},
	{`{"solutions": []}`, ""},
	{`[{"number": 2, "moves": "00", "found_by": "sweep", "lower_bound": 2, "optimal": true}]`, "2=00"},

	// By name if every name is a case's own, and otherwise by place.
	{"number,name,moves\n1,z,1\n7,x,0110\n", "3=1 1=0110"},
	{"name,moves\nz,1\nx,0110\n", "3=1 1=0110"},
	{`[{"name": "y", "moves": "00"}, {"name": "x", "moves": "0110"}, {"name": "z", "moves": "1"}]`, "2=00 1=0110 3=1"},
	{"name,moves\ny,0110\nx,00\nw,1\n", "1=0110 2=00 3=1"},
	{"name,moves\ny,0110\ny,00\nz,1\n", "1=0110 2=00 3=1"},
	{"name,moves\ny,0110\n,00\nz,1\n", "1=0110 2=00 3=1"},
}

func TestReadsSolutionsInEveryDisguise(t *testing.T) {
	t.Parallel()
	for _, s := range solutionSamples {
		for name, disguise := range filetest.Disguises {
			if strings.HasPrefix(name, "UTF") && strings.Contains(s.text, "\x9A") {
				continue
			}
			got, err := readSolutions(strings.NewReader(disguise(s.text)))
			require.NoError(t, err, "%s: %q", name, s.text)
			require.Equal(t, s.want, got, "%s: %q", name, s.text)
		}
	}
}

var solutionRefusals = []struct{ text, want string }{
	{"\n", "no solutions"},
	{"01\n10\n", "2 solutions for 3 cases"},
	{"011011", "--data-binary"},
	{"0\n1\n0\n1\n", "4 solutions for 3 cases"},
	{"0\n012\n1\n", "line 2, case 2: move 3 is '2'"},
	{"O11\n0\n1\n", "line 1, case 1: move 1 is 'O'"},
	{"```csv\nnumber,moves\n1,000\n```\n", "line 1: \"```csv\" is not a solution"},
	{"\x00\x01\n", "this is not text"},
	{"name,moves\nz,1\nw,0\n", `2 solutions for 3 cases; they cannot go by name, since "w" on line 3`},
	{"number,name,moves\n1,z,1\n2,w,0\n", `line 2: "z" is case 3 and not case 1`},
	{"2\n01\n3\n011\n1\n0\n", "line 1: each solution seems to have its length on the line above it"},
	{"number,moves\n4,0\n", "line 2: there is no case 4"},
	{"number,moves\n0,0\n", "numbered from 1"},
	{"number,moves\n,0\n", "line 2: the number is missing"},
	{"number,moves\n1,0\n1,1\n", "line 3: case 1 was given already, on line 2"},
	{"number,moves\n#REF!,0\n", `number is "#REF!"`},
	{"number,length,moves\n1,2,011\n", "length is 2, but there are 3 moves"},
	{"number,length,moves\n1,2,\n", "length is 2, but there are 0 moves"},
	{"number,moves\n1,1.01E+25\n", `line 2, case 1: a spreadsheet has turned the moves into the number "1.01E+25"`},
	{"number;moves\n1;1,01101E+300\n", "a spreadsheet"},
	{"number,moves\n1,1e+25\n", "a spreadsheet"},
	{"number,moves\n1,101.0\n", "a spreadsheet"},
	{"number,moves\n1,\"1,010,101\"\n", "a spreadsheet"},
	{"number,moves\n1,inf\n", "a spreadsheet"},
	{"number,length,moves\n1,5,101\n", "dropped the leading zeros"},
	{"number,length,moves\n1,40000," + strings.Repeat("0", 32767), "a spreadsheet has cut the moves"},
	{"number,length,moves\n1,3,0\n", "dropped the leading zeros"},
	{`[{"number": 1, "moves": 101}]`, "moves must be a string"},
	{`[{"number": 1, "move": "1"}]`, `unknown field "move"`},
	{`[{"number": 1, "moves": "1"}, {"moves": "1"}]`, "some solutions have a number"},
	{`{"solutions": [{"number": 1, "moves": "1`, "the JSON ends early"},
	{`{"solutions": [{"solutions": []}]}`, `unknown field "solutions"`},
}

func TestSolutionRefusalsNameTheCause(t *testing.T) {
	t.Parallel()
	for _, r := range solutionRefusals {
		var err error
		for _, last := range readNamed(strings.NewReader(r.text), []string{"x", "y", "z"}) {
			err = cmp.Or(last, err)
		}
		require.ErrorContains(t, err, r.want, "%q", r.text)
		require.ErrorAs(t, err, new(*textfile.Error))
	}
}

func TestAFailedReadOfSolutionsIsNeverTakenForTheEnd(t *testing.T) {
	t.Parallel()
	for _, s := range solutionSamples {
		for cut := range len(s.text) + 1 {
			_, err := readSolutions(io.MultiReader(strings.NewReader(s.text[:cut]), iotest.ErrReader(io.ErrUnexpectedEOF)))
			require.ErrorAs(t, err, new(*textfile.ReadError), "%q", s.text[:cut])
		}
	}
}

func TestANameThatTwoCasesHaveMatchesNeither(t *testing.T) {
	t.Parallel()
	var last error
	for _, err := range readNamed(strings.NewReader("name,moves\nx,1\n"), []string{"x", "x"}) {
		last = err
	}
	require.ErrorContains(t, last, "1 solution for 2 cases")
}

func TestEntriesTellSolutionsFromAllElse(t *testing.T) {
	t.Parallel()
	for _, s := range solutionSamples {
		_, err := solutions.Entries(strings.NewReader(s.text))
		require.NoError(t, err, s.text)
	}
	for text, want := range map[string]string{
		"": "", "\n \n": "", "-\n-\n": "1 0   false;2 0   false;",
		`[{"number": 70, "name": "w", "moves": "01", "found_by": "me"}]`: "1 70 w 01me false;",
		"number,name,moves,found_by\n9,w,1.1E+25,'@me\n":                 "1 9 w @me true;",
	} {
		entries, err := solutions.Entries(strings.NewReader(text))
		require.NoError(t, err, text)
		got := ""
		for _, e := range entries {
			got += fmt.Sprintf("%d %d %s %s%s %t;", e.Place, e.Number, e.Name, e.Moves, e.FoundBy, e.Fault != nil)
		}
		require.Equal(t, want, got)
	}
	for _, text := range []string{
		"4 3\n1 2\n", "10 11\n100 1\n", "1 | 0\n", "20\n22\n", "a,b\n1,0\n", "a,b,moves\n1,0,0\n", "[[1],[0]]", `{"cases": []}`, `{"name": "x"}`, "{}", `["x"]`, `[""]`,
		"My notes\n", "# my notes\n", "alias ll='ls -l'\nexport A=1\n", "number,moves\n1,e4\n", "number,name,cards\n1,,2\n", "\x00\x01",
	} {
		_, err := solutions.Entries(strings.NewReader(text))
		require.ErrorAs(t, err, new(*textfile.Error), text)
	}
}
