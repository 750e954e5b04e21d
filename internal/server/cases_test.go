package server

import (
	"encoding/csv"
	"net/http"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"warpath/api"
)

func TestTheReportHasEveryCaseThatTheFilterPicks(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	path, id := s.submit("name,a,b\n" + strings.Repeat("Ärger,6 5 4,1 2 3\n", 200) + "other,6 5 4,1 2 3\n")
	first := s.do("GET "+path+"/cases?format=csv", "").is(http.StatusOK)
	require.Equal(t, 202, strings.Count(first.body, "\n"))
	unchanged := "If-None-Match: " + first.header.Get("ETag")
	s.do("GET "+path+"/cases?format=csv", "", unchanged).is(http.StatusNotModified)
	s.do("PUT "+path+"/solutions", "number,moves\n7,000\n201,000\n").is(http.StatusOK)
	s.do("GET "+path+"/cases?format=csv", "", unchanged).is(http.StatusOK)

	report, err := s.client.Report(t.Context(), id, api.CaseFilter{Order: api.CaseOrderBest, Search: "äR"})
	require.NoError(t, err)
	defer report.Close()
	rows, err := csv.NewReader(report).ReadAll()
	require.NoError(t, err)
	require.Len(t, rows, 201)
	require.Equal(t, []string{"7", "Ärger", "6", "a", "3", "3", "true", "import", "0"}, rows[1])
	require.Equal(t, []string{"1", "Ärger", "6", "a", "", "3", "false", "", "0"}, rows[2])

	s.do("GET "+path+"/cases?format=csv&limit=5", "").refuses(http.StatusUnprocessableEntity, "every case")
	s.do("GET "+path+"/cases?format=text", "").refuses(http.StatusUnprocessableEntity, "one of json, csv")
}

func TestFiltersThatNoNameOrTimeFitsAreRefused(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	path, _ := s.submit(twoDeals)
	for _, start := range []string{"/v1/jobs?q=", "/v1/jobs?name=", "/v1/jobs?owner=", path + "/cases?q="} {
		for _, text := range []string{"%00", "%FF", strings.Repeat("x", 201)} {
			s.do("GET "+start+text, "").refuses(http.StatusUnprocessableEntity, "UTF-8 text")
		}
	}
	s.do("GET /v1/jobs?before=yesterday", "").refuses(http.StatusUnprocessableEntity, "such as 2026-12-01")
	require.Empty(t, decode[api.JobPage](s.do("GET /v1/jobs?before=2001-01-01", "")).Jobs)
	require.Len(t, decode[api.JobPage](s.do("GET /v1/jobs?before=2999-01-01T00:00:00+02:00", "")).Jobs, 1)
}

func TestAPageAtAnOffsetSaysHowLongItsListIs(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	path, oldest := s.submit("name,a,b\nother,2,1\n" + strings.Repeat("same,2,1\n", 5))
	s.submit(twoDeals)
	cases := decode[api.CasePage](s.do("GET "+path+"/cases?q=same&offset=2&limit=2", "").is(http.StatusOK))
	require.Equal(t, []int{4, 5}, wireAll(cases.Cases, func(c api.CaseSummary) int { return c.Number }))
	require.Equal(t, new(5), cases.Total)
	jobs := decode[api.JobPage](s.do("GET /v1/jobs?offset=1", "").is(http.StatusOK))
	require.Equal(t, []any{oldest, new(2)}, []any{jobs.Jobs[0].ID, jobs.Total})
	require.JSONEq(t, `{"jobs": [], "next_cursor": null, "total": 2}`, s.do("GET /v1/jobs?offset=9", "").body)
	for _, query := range []string{"offset=-1", "offset=0&format=csv", "offset=1&cursor=" + *cases.NextCursor} {
		s.do("GET "+path+"/cases?"+query, "").refuses(http.StatusUnprocessableEntity, "offset")
	}
}
