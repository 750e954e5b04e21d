package server

import (
	"net/http"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"warpath/api"
)

func (s *site) beaten(path string) string {
	s.t.Helper()
	return s.do("HEAD "+path+"/solutions?format=json", "").is(http.StatusOK).header.Get(api.HeaderBeaten)
}

func TestRecordsOutliveTheJobThatSetThem(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	main, id := s.submit(twoDeals)
	s.do("GET "+main+"/records", "").refuses(http.StatusConflict, "0 of 2")
	require.Nil(t, decode[api.SolutionList](s.do("GET "+main+"/records?format=json", "")).Solutions[0].Moves)
	s.do("PUT "+main+"/solutions", longMoves+"\n000\n").is(http.StatusOK)
	require.Equal(t, "0", s.beaten(main))
	unchanged := "If-None-Match: " + s.do("GET "+main+"/records", "").header.Get("ETag")
	s.do("GET "+main+"/records", "", unchanged).is(http.StatusNotModified)
	ownUnchanged := "If-None-Match: " + s.do("GET "+main+"/solutions", "").header.Get("ETag")

	// This is the first deal, with its decks swapped and its cards relabelled.
	other, _ := s.submit("50 80 40 70 100\n90 20 60 30 10\n")
	s.do("PUT "+other+"/solutions?source=bot", shortMoves+"\n").is(http.StatusOK)
	digest := decode[api.Case](s.do("GET "+other+"/cases/1", "")).Digest
	s.do("DELETE "+other, "").is(http.StatusNoContent)

	require.Equal(t, shortMoves+"\n000\n", s.do("GET "+main+"/records", "", unchanged).is(http.StatusOK).body)
	require.Equal(t, "011110101111011\n111\n", s.do("GET "+main+"/records?zero=low", "").body)
	require.Equal(t, longMoves+"\n000\n", s.do("GET "+main+"/solutions", "").body)
	require.Equal(t, "1", s.do("GET "+main+"/solutions", "", ownUnchanged).is(http.StatusNotModified).header.Get(api.HeaderBeaten))
	own, err := s.client.Solutions(t.Context(), id, api.SolutionOptions{})
	require.NoError(t, err)
	defer own.Close()
	require.Equal(t, 1, own.Beaten)

	cases := decode[api.CasePage](s.do("GET "+main+"/cases", "")).Cases
	require.Equal(t, []any{new(29), new(15), new("bot"), 10}, []any{cases[0].Length, cases[0].Record, cases[0].RecordFoundBy, cases[0].Cards})
	require.Nil(t, cases[0].RecordSetBy, "this server has no users")
	require.Equal(t, digest, cases[0].Digest)
	require.NotEqual(t, digest, cases[1].Digest)

	reusing := decode[api.Job](s.do("POST "+main+"/resume?reuse=true", "").is(http.StatusOK))
	require.Equal(t, []any{true, new(15)}, []any{reusing.Reuse, reusing.Worst})
	require.Equal(t, "0", s.beaten(main))
}

func TestARecordIsSetByTheCallerWhateverTheRequestSays(t *testing.T) {
	t.Parallel()
	s := newSite(t, withAccess(team))
	path := s.do("POST /v1/jobs", twoDeals, as("wes")).header.Get("Location")
	put := "PUT " + path + "/solutions"
	s.do(put+"?set_by=ada", "-\n000\n", as("wyn")).refuses(http.StatusUnprocessableEntity, "set_by")
	s.do(put+"?source=exact", "-\n000\n", as("wyn")).refuses(http.StatusUnprocessableEntity, "strategy")
	claim := `{"solutions": [{"number": 1, "moves": "` + shortMoves + `", "set_by": "ada", "set_at": "2001-01-01T00:00:00Z"}]}`
	s.do(put+"?source=ada", claim, as("wyn")).is(http.StatusOK)
	s.do(put, shortMoves+"\n000\n", as("wes")).is(http.StatusOK) // a tie, and a new record

	records := decode[api.SolutionList](s.do("GET "+path+"/records?format=json", "", as("rae"))).Solutions
	require.Equal(t, []string{"wyn", "ada", "wes"}, []string{*records[0].SetBy, *records[0].FoundBy, *records[1].SetBy})
	require.WithinDuration(t, time.Now(), *records[0].SetAt, time.Hour)
	c := decode[api.Case](s.do("GET "+path+"/cases/1", "", as("rae")))
	require.Equal(t, new("wyn"), c.RecordSetBy)
	require.WithinDuration(t, *records[0].SetAt, *c.RecordSetAt, time.Second)
	require.Contains(t, s.do("GET "+path+"/records?format=csv", "", as("rae")).body, ",ada,wyn,")
}

func TestOnlyOldRecordsOfDealsInNoJobAreDeleted(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	gone, _ := s.submit(twoDeals)
	s.do("PUT "+gone+"/solutions", shortMoves+"\n000\n").is(http.StatusOK)
	s.submit("6 5 4\n1 2 3\n")
	s.do("DELETE "+gone, "").is(http.StatusNoContent)
	deleted := func(before time.Duration, dryRun bool) int64 {
		result, err := s.client.DeleteRecords(t.Context(), api.DeleteRecordsOptions{Before: time.Now().Add(before), DryRun: dryRun})
		require.NoError(t, err)
		return result.Deleted
	}
	s.do("DELETE /v1/records", "").refuses(http.StatusUnprocessableEntity, "before")
	for _, doubtful := range []string{"dry_run=perhaps", "dry_run", "dry_run=", "dry-run=true"} {
		s.do("DELETE /v1/records?before=2999-01-01&"+doubtful, "").refuses(http.StatusUnprocessableEntity, "dry_run")
	}
	s.do("DELETE /v1/records?before=2999-01-01", "dry_run=true").refuses(http.StatusUnprocessableEntity, "query")
	require.Zero(t, deleted(-time.Hour, false))
	require.EqualValues(t, 1, deleted(time.Hour, true))
	require.EqualValues(t, 1, deleted(time.Hour, false))

	again, _ := s.submit(twoDeals)
	cases := decode[api.CasePage](s.do("GET "+again+"/cases", "")).Cases
	require.Equal(t, []*int{nil, new(3)}, []*int{cases[0].Record, cases[1].Record})
}

func TestASecondServerIsMergedByAPausedJobAndAnImport(t *testing.T) {
	t.Parallel()
	laptop, main, ctx := newSite(t), newSite(t), t.Context()
	main.work()
	path, theirs := laptop.submit(namedDeals)
	laptop.do("PUT "+path+"/solutions", longMoves+"\n000\n").is(http.StatusOK)

	deals, err := laptop.client.Deals(ctx, theirs, api.LayoutJSON)
	require.NoError(t, err)
	paused, err := main.client.Submit(ctx, deals, api.SubmitOptions{Paused: true})
	require.NoError(t, err)
	require.Equal(t, api.StateStopped, paused.State)
	records, err := laptop.client.Records(ctx, theirs, api.SolutionOptions{Format: api.FormatJSON})
	require.NoError(t, err)
	result, err := main.client.Import(ctx, paused.ID, records, api.ImportOptions{Source: "laptop"})
	require.NoError(t, err)
	require.Equal(t, api.ImportResult{Improved: 2}, result)

	// The worker has time for a whole other job, and none for the paused one.
	_, busy := main.submit("1 4\n2 3\n")
	for _, err := range main.client.Watch(ctx, busy) {
		require.NoError(t, err)
	}
	merged, err := main.client.Job(ctx, paused.ID)
	require.NoError(t, err)
	require.Equal(t, []any{api.StateStopped, int64(0), new(29)}, []any{merged.State, merged.Attempts, merged.Worst})

	require.NoError(t, main.client.Delete(ctx, paused.ID))
	later := main.do("POST /v1/jobs?paused=true", twoDeals).header.Get("Location")
	c := decode[api.Case](main.do("GET "+later+"/cases/1", ""))
	require.Equal(t, []string{longMoves, "reuse", "laptop"}, []string{*c.Moves, *c.Strategy, *c.FoundBy})
}

func TestAnImportOfSeveralFilesKeepsTheShortestOfEachCase(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	first, second := "9 2 6 3 1\n5 8 4 7 10\n", "6 5 4\n1 2 3\n"
	for _, c := range []struct{ deals, solutions []api.File }{
		{
			[]api.File{fileOf("deals.txt", twoDeals)},
			[]api.File{fileOf("a.txt", longMoves+"\n000\n"), fileOf("b.txt", shortMoves+"\n-\n"), fileOf("c.txt", longMoves+"\n-\n")},
		},
		{
			[]api.File{fileOf("1.in", first), fileOf("2.in", second)},
			[]api.File{fileOf("desk/1.out", shortMoves), fileOf("laptop/1.out", longMoves), fileOf("laptop/2.out", "000")},
		},
	} {
		j, err := s.client.SubmitFiles(t.Context(), c.deals, api.SubmitOptions{Reuse: new(false)})
		require.NoError(t, err)
		result, err := s.client.ImportFiles(t.Context(), j.ID, c.solutions, api.ImportOptions{})
		require.NoError(t, err)
		require.Equal(t, api.ImportResult{Improved: 2}, result)
		require.Equal(t, shortMoves+"\n000\n", s.do("GET /v1/jobs/"+j.ID+"/solutions", "").body)
	}
}
