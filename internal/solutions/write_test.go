package solutions_test

import (
	"encoding/csv"
	"encoding/json"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"warpath/internal/fileset/filetest"
	"warpath/internal/job"
	"warpath/internal/solutions"
	"warpath/internal/war"
	"warpath/internal/war/wartest"
)

func writeSolutions(t require.TestingT, format solutions.Format, list []job.Solution) string {
	var text strings.Builder
	w := solutions.NewWriter(&text, format)
	for _, s := range list {
		require.NoError(t, w.Write(s))
	}
	require.NoError(t, w.Close())
	return text.String()
}

func TestAnySolutionsComeBackFromAnyFormat(t *testing.T) {
	t.Parallel()
	wartest.Check(t, func(t *rapid.T) {
		list := make([]job.Solution, rapid.IntRange(1, 5).Draw(t, "cases"))
		for i := range list {
			moves, err := war.ParseMoves(rapid.StringMatching(`[01]{0,40}`).Draw(t, "moves"))
			require.NoError(t, err)
			list[i] = job.Solution{Number: i + 1, Name: filetest.Names.Draw(t, "name"), Moves: moves}
		}
		requireSolutionsRoundTrip(t, list)
		require.True(t, json.Valid([]byte(writeSolutions(t, solutions.JSON, list))))

		rows, err := csv.NewReader(strings.NewReader(writeSolutions(t, solutions.CSV, list))).ReadAll()
		require.NoError(t, err)
		for _, row := range rows {
			require.NotRegexp(t, `^\s*[=+@-]`, row[1], "a spreadsheet would run this name")
		}
	})
}

// requireSolutionsRoundTrip takes a solution, or no moves, for each case in order.
func requireSolutionsRoundTrip(t require.TestingT, list []job.Solution) {
	for _, format := range solutions.Formats() {
		text, got := writeSolutions(t, format, list), make([]string, len(list))
		for s, err := range solutionsIn(strings.NewReader(text), len(list)) {
			require.NoError(t, err, text)
			got[s.Number-1] = s.Moves.String()
		}
		for i, s := range list {
			require.Equal(t, s.Moves.String(), got[i], text)
		}
	}
}

func TestWritesEachFormat(t *testing.T) {
	t.Parallel()
	moves, err := war.ParseMoves("011")
	require.NoError(t, err)
	list := []job.Solution{{Number: 1, Name: "=SUM(1,2)", Moves: moves, FoundBy: "exact", LowerBound: 3}, {Number: 2, LowerBound: 1}}
	for format, want := range map[solutions.Format]string{
		solutions.Text: "011\n-\n",
		solutions.CSV:  "number,name,length,moves\n1,\"'=SUM(1,2)\",3,011\n2,,,\n",
		solutions.JSON: `{"solutions":[
{"number":1,"name":"=SUM(1,2)","length":3,"moves":"011","found_by":"exact","lower_bound":3,"optimal":true},
{"number":2,"name":null,"length":null,"moves":null,"found_by":null,"lower_bound":1,"optimal":false}
]}
`,
	} {
		require.Equal(t, want, writeSolutions(t, format, list))
	}
	require.JSONEq(t, `{"solutions": []}`, writeSolutions(t, solutions.JSON, nil))
}

func TestWritesAReportThatASpreadsheetCannotRun(t *testing.T) {
	t.Parallel()
	var text strings.Builder
	w := solutions.NewReportWriter(&text)
	require.NoError(t, w.Write(job.CaseSummary{
		Number: 1, Name: "a;=1", Cards: 8, Winner: war.B, Standing: job.Standing{Length: 6, LowerBound: 6}, FoundBy: "@me", Attempts: 2,
	}))
	require.NoError(t, w.Write(job.CaseSummary{Number: 2, Cards: 3, Winner: war.A, Standing: job.Standing{LowerBound: 1}}))
	require.NoError(t, w.Close())
	require.Equal(t, `number,name,cards,winner,length,lower_bound,optimal,found_by,attempts
1,"a;=1",8,b,6,6,true,'@me,2
2,,3,a,,1,false,,0
`, text.String())
}
