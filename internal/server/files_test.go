package server

import (
	"compress/gzip"
	"io"
	"net/http"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"warpath/api"
	"warpath/internal/deals"
	"warpath/internal/postgres/pgtest"
)

func TestTextWaitsForEveryCaseButJSONAndCSVDoNot(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	path, _ := s.submit(`{"cases": [{"name": "=1+1", "a": [1,2,3], "b": [4,5,6]}, {"a": [6,5,4], "b": [1,2,3]}]}`)
	path += "/solutions"
	s.do("PUT "+path, "-\n010\n").is(http.StatusOK)

	s.do("GET "+path, "").refuses(http.StatusConflict, "1 of 2")
	require.JSONEq(t, `{"solutions": [
		{"number": 1, "name": "=1+1", "length": null, "moves": null, "lower_bound": 3, "optimal": false, "found_by": null},
		{"number": 2, "name": null, "length": 3, "moves": "010", "lower_bound": 3, "optimal": true, "found_by": "import"}]}`,
		s.do("GET "+path+"?format=json", "").body)
	require.Equal(t, "number,name,length,moves\n1,'=1+1,,\n2,,3,010\n", strings.ReplaceAll(s.do("GET "+path+"?format=csv", "").body, `"`, ""))
	s.do("GET "+path+"?format=xml", "").refuses(http.StatusUnprocessableEntity, "xml")
	s.do("GET "+path+"?zero=c", "").refuses(http.StatusUnprocessableEntity, "zero")
}

func TestImportKeepsOnlyWhatIsShorter(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	path, _ := s.submit(twoDeals)
	path += "/solutions"
	require.JSONEq(t, `{"improved": 2, "unchanged": 0}`, s.do("PUT "+path, longMoves+"\n000\n").body)
	require.JSONEq(t, `{"improved": 1, "unchanged": 1}`, s.do("PUT "+path, form(t, "file@s.txt="+shortMoves+"\n111\n"), formType).body)
	require.JSONEq(t, `{"improved": 0, "unchanged": 1}`, s.do("PUT "+path, packed(t, "number,moves\n1,"+longMoves+"\n")).body)
	require.Equal(t, shortMoves+"\n000\n", s.do("GET "+path, "").body)
}

func TestWrongImportListsItsFaultsAndKeepsNothing(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	path, _ := s.submit(twoDeals + "2\n1\n")
	problem := s.do("PUT "+path+"/solutions", "0000\n0x0\n1\n").refuses(http.StatusUnprocessableEntity, "nothing was imported")
	require.Equal(t, []api.Fault{
		{Number: 1, Detail: "the game goes on after round 4, where the moves end"},
		{Number: 2, Detail: "line 2: move 2 is 'x', not 0 or 1"},
	}, problem.Faults)
	s.do("PUT "+path+"/solutions", "-\n-\n"+strings.Repeat("0", 4_000_001)+"\n").refuses(http.StatusRequestEntityTooLarge, "4000000")
	s.do("PUT "+path+"/solutions", "").is(http.StatusUnprocessableEntity)
	require.Zero(t, decode[api.Job](s.do("GET "+path, "")).Solved)
}

func TestEveryExportImportsAgain(t *testing.T) {
	t.Parallel()
	s, ctx := newSite(t), t.Context()
	path, from := s.submit(twoDeals)
	want := shortMoves + "\n010\n"
	s.do("PUT "+path+"/solutions", want).is(http.StatusOK)

	numberings := map[string]bool{}
	for _, zero := range []api.Zero{api.ZeroHigh, api.ZeroLow, api.ZeroA, api.ZeroB} {
		numberings[s.do("GET "+path+"/solutions?zero="+string(zero), "").body] = true
		for _, format := range []api.Format{api.FormatText, api.FormatJSON, api.FormatCSV} {
			export, err := s.client.Solutions(ctx, from, api.SolutionOptions{Format: format, Zero: zero})
			require.NoError(t, err)
			copyPath, to := s.submit(twoDeals)
			result, err := s.client.Import(ctx, to, export, api.ImportOptions{Zero: zero})
			require.NoError(t, err)
			require.Equal(t, api.ImportResult{Improved: 2}, result)
			require.Equal(t, want, s.do("GET "+copyPath+"/solutions", "").body, "%s, zero=%s", format, zero)
		}
	}
	require.Len(t, numberings, 4)

	for _, layout := range deals.Layouts() {
		copyPath, _ := s.submit(s.do("GET "+path+"/deals?layout="+string(layout), "").is(http.StatusOK).body)
		require.Equal(t, twoDeals, s.do("GET "+copyPath+"/deals", "").body)
		require.EqualValues(t, layout, decode[api.Job](s.do("GET "+copyPath, "")).Layout)
	}
}

func TestETagFollowsTheContent(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	path, _ := s.submit(twoDeals)
	solutions := "GET " + path + "/solutions"
	s.do("PUT "+path+"/solutions", longMoves+"\n000\n").is(http.StatusOK)
	tag := s.do(solutions, "").header.Get("ETag")

	for _, match := range []string{tag, `"other", ` + tag, strings.TrimPrefix(tag, "W/"), "*"} {
		require.Equal(t, tag, s.do(solutions, "", "If-None-Match: "+match).is(http.StatusNotModified).header.Get("ETag"))
	}
	require.Equal(t, tag, s.do("HEAD "+path+"/solutions", "").is(http.StatusOK).header.Get("ETag"))
	s.do(solutions+"?format=csv", "", "If-None-Match: "+tag).is(http.StatusOK)
	s.do(solutions+"?zero=low", "", "If-None-Match: "+tag).is(http.StatusOK)
	s.do("PUT "+path+"/solutions", shortMoves+"\n-\n").is(http.StatusOK)
	s.do(solutions, "", "If-None-Match: "+tag).is(http.StatusOK)

	tag = s.do("GET "+path+"/deals", "").header.Get("ETag")
	s.do("GET "+path+"/deals", "", "If-None-Match: "+tag).is(http.StatusNotModified)
}

func TestLargeRepliesAreCompressed(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	path, _ := s.submit(`{"generate": {"cases": 600, "cards": 2}}`)
	s.do("PUT "+path+"/solutions", strings.Repeat("0\n", 600)).is(http.StatusOK)
	require.Empty(t, s.do("GET "+path, "", "Accept-Encoding: gzip").header.Get("Content-Encoding"))
	for _, route := range []string{"/deals", "/solutions", "/cases"} {
		got := s.do("GET "+path+route, "", "Accept-Encoding: gzip")
		require.Equal(t, "gzip", got.header.Get("Content-Encoding"), route)
		unpacker, err := gzip.NewReader(strings.NewReader(got.body))
		require.NoError(t, err)
		unpacked, err := io.ReadAll(unpacker)
		require.NoError(t, err)
		require.Equal(t, s.do("GET "+path+route, "", "Accept-Encoding: identity").body, string(unpacked))
	}
}

func TestFailedDownloadNeverLooksWhole(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	path, _ := s.submit(`{"generate": {"cases": 1000, "cards": 100}}`)

	pgtest.Exec(t, s.dbURL, `UPDATE deals SET cards = '\xff' WHERE number = 1000`)
	for _, encoding := range []string{"identity", "gzip"} {
		reply, err := s.plain.Do(s.request("GET "+path+"/deals", nil, "Accept-Encoding: "+encoding))
		require.NoError(t, err)
		_, err = io.Copy(io.Discard, reply.Body)
		require.ErrorIs(t, err, io.ErrUnexpectedEOF, encoding)
		require.NoError(t, reply.Body.Close())
	}
	require.Contains(t, s.log.String(), "case 1000 is damaged")

	// Before the first byte there is still time for a problem document, which keeps the cause to the log.
	pgtest.Exec(t, s.dbURL, `UPDATE deals SET cards = '\xff' WHERE number = 2`)
	got := s.do("GET "+path+"/deals", "")
	require.NotContains(t, got.refuses(http.StatusInternalServerError, "log").Detail, "damaged")
	require.Empty(t, got.header.Get("ETag"))
}
