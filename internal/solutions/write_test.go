package solutions_test

import (
	"encoding/csv"
	"encoding/json"
	"errors"
	"strings"
	"testing"
	"time"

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

func TestRecordsSayWhoSetThemAndCanBeReadBack(t *testing.T) {
	t.Parallel()
	record := job.Solution{
		Number: 1, Name: "x", Moves: war.NewMoves(2), FoundBy: "exact", LowerBound: 2, SetBy: "=ann",
		SetAt: time.Date(2026, 3, 1, 13, 0, 0, 0, time.FixedZone("", 3600)),
	}
	for format, want := range map[solutions.Format]string{
		solutions.Text: "00\n-\n",
		solutions.CSV:  "number,name,length,moves,found_by,set_by,set_at,lower_bound,optimal\n1,x,2,00,exact,'=ann,2026-03-01T12:00:00Z,2,true\n2,,,,,,,0,false\n",
		solutions.JSON: `{"solutions":[
{"number":1,"name":"x","length":2,"moves":"00","found_by":"exact","set_by":"=ann","set_at":"2026-03-01T12:00:00Z","lower_bound":2,"optimal":true},
{"number":2,"name":null,"length":null,"moves":null,"found_by":null,"set_by":null,"set_at":null,"lower_bound":0,"optimal":false}
]}
`,
	} {
		var text strings.Builder
		w := solutions.NewRecordWriter(&text, format)
		require.NoError(t, errors.Join(w.Write(record), w.Write(job.Solution{Number: 2}), w.Close()))
		require.Equal(t, want, text.String())
		entries, err := solutions.Entries(strings.NewReader(want))
		require.NoError(t, err)
		require.Equal(t, "00", entries[0].Moves.String())
	}
}

func TestNoFormatWritesAnEscapeCode(t *testing.T) {
	t.Parallel()
	const name = "\x1B[2J\u009B2J\r\a\x7F"
	for _, format := range []solutions.Format{solutions.CSV, solutions.JSON} {
		text := writeSolutions(t, format, []job.Solution{{Number: 1, Name: name, FoundBy: name}})
		require.Contains(t, text, `\u001b[2J\u009b2J`)
		require.NotRegexp(t, `[^\P{Cc}\n]`, text)
	}
}
