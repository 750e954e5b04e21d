package server

import (
	"bytes"
	"compress/gzip"
	"fmt"
	"io"
	"mime/multipart"
	"net/http"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"warpath/api"
	"warpath/internal/war"
)

func packed(t testing.TB, text string) string {
	t.Helper()
	var out bytes.Buffer
	packer := gzip.NewWriter(&out)
	_, err := io.WriteString(packer, text)
	require.NoError(t, err)
	require.NoError(t, packer.Close())
	return out.String()
}

const formType = "Content-Type: multipart/form-data; boundary=edge"

// form makes a body of fields such as "name=value", and "file@deals.txt=content" for a file.
func form(t *testing.T, fields ...string) string {
	t.Helper()
	var out strings.Builder
	writer := multipart.NewWriter(&out)
	require.NoError(t, writer.SetBoundary("edge"))
	for _, field := range fields {
		name, value, _ := strings.Cut(field, "=")
		var part io.Writer
		var err error
		if name, file, isFile := strings.Cut(name, "@"); isFile {
			part, err = writer.CreateFormFile(name, file)
		} else {
			part, err = writer.CreateFormField(name)
		}
		require.NoError(t, err)
		_, err = io.WriteString(part, value)
		require.NoError(t, err)
	}
	require.NoError(t, writer.Close())
	return out.String()
}

func TestJobRunsToItsTarget(t *testing.T) {
	t.Parallel()
	s, ctx := newSite(t), t.Context()
	s.work()
	recipe := war.Recipe{Cases: 5, Cards: 60, Seed: 1}
	set := api.TestSet{Generate: &api.Recipe{Cases: recipe.Cases, Cards: recipe.Cards}}
	j, err := s.client.SubmitSet(ctx, set, api.SubmitOptions{Target: 100_000})
	require.NoError(t, err)
	for j, err = range s.client.Watch(ctx, j.ID) {
		require.NoError(t, err)
	}
	require.Equal(t, api.StateFinished, j.State)
	require.NotNil(t, j.FinishedAt)

	lines, longest := strings.Fields(s.do("GET /v1/jobs/"+j.ID+"/solutions", "").is(http.StatusOK).body), 0
	require.Len(t, lines, recipe.Cases)
	for i, deal := range slices.Collect(recipe.Deals()) {
		moves, err := war.ParseMoves(lines[i])
		require.NoError(t, err)
		require.NoError(t, war.Replay(deal, moves))
		longest = max(longest, moves.Len())
	}
	require.Equal(t, longest, *j.Worst)
	history, err := s.client.History(ctx, j.ID)
	require.NoError(t, err)
	require.Equal(t, longest, history.Points[len(history.Points)-1].Worst)
}

func TestSubmitTakesEveryKindOfBody(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	const gzipped = "Content-Encoding: gzip"
	asJSON := `{"cases": [{"a": [9,2,6,3,1], "b": [5,8,4,7,10]}, {"a": [6,5,4], "b": [1,2,3]}]}`
	for kind, request := range map[string][]string{
		"no content type":      {twoDeals},
		"curl's default":       {twoDeals, "Content-Type: application/x-www-form-urlencoded"},
		"a wrong content type": {twoDeals, "Content-Type: application/json"},
		"a broken one":         {asJSON, "Content-Type: ;;"},
		"a gzip file":          {packed(t, twoDeals)},
		"gzip encoding":        {packed(t, twoDeals), gzipped},
		"both":                 {packed(t, packed(t, asJSON)), gzipped},
		"a form":               {form(t, "file@deals.txt="+twoDeals), formType},
		"a form's text field":  {form(t, "file="+twoDeals), formType},
		"a gzip form":          {packed(t, form(t, "file@d.gz="+packed(t, twoDeals))), formType, gzipped},
	} {
		got := s.do("POST /v1/jobs", request[0], request[1:]...)
		require.Equal(t, http.StatusCreated, got.status, "%s: %s", kind, got.body)
		require.Equal(t, twoDeals, s.do("GET "+got.header.Get("Location")+"/deals", "").body, kind)
	}
}

func TestQueryBeatsFormBeatsJSONBeatsFileName(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	file := `file@deals.json={"name": "json", "strategy": "sweep", "time_limit": "1h", "stall_limit": "2h", "target": 7,
		"cases": [{"a": [1, 4], "b": [2, 3]}]}`
	body := form(t, "time_limit=2m", file, "stall_limit=3m")
	j := decode[api.Job](s.do("POST /v1/jobs?time_limit=1s&name=", body, formType).is(http.StatusCreated))
	require.Equal(t, "json sweep 1s 3m0s 7 json", fmt.Sprint(*j.Name, " ", j.Strategy, " ", j.TimeLimit, " ", j.StallLimit, " ", *j.Target, " ", j.Layout))

	long := strings.Repeat("é", 300)
	for file, name := range map[string]*string{"deals.txt": new("deals.txt"), `C:\sets\a.txt`: new("a.txt"), "-": nil, long: new(long[:400])} {
		j, err := s.client.Submit(t.Context(), strings.NewReader(twoDeals), api.SubmitOptions{FileName: file})
		require.NoError(t, err)
		require.Equal(t, name, j.Name)
	}
}

func TestRefusedSubmissionsNameTheCauseAndStoreNothing(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	deals := "file@deals.txt=" + twoDeals
	for _, c := range []struct {
		query, body, header string
		status              int
		cause               string
	}{
		{"", "", "", 422, "no deals"},
		{"", "1 2 3\n4 5 3\n", "", 422, "line 2, case 1: card 3 appears twice"},
		{"", "1 2 3\n4 five 6\n", "", 422, "five"},
		{"", `{"cases": [{"a": [1], "b": [2]}], "colour": 1}`, "", 422, "colour"},
		{"", `{"cases": [{"a": [1], "b": [2]}], "time_limit": "soon"}`, "", 422, `time_limit is "soon"`},
		{"", `{"cases": [{"a": [1], "b": [2]`, "", 400, "JSON"},
		{"", strings.Repeat("[", 1_000_000), "", 400, "line 1"},
		{"", `{"generate": {"cases": 100001, "cards": 2}}`, "", 413, "100000"},
		{"", `{"generate": {"cases": 1, "cards": 32001}}`, "", 413, "32000"},
		{"", `{"generate": {"cases": 100000, "cards": 32000}}`, "", 413, "20000000"},
		{"time_limit=10", twoDeals, "", 422, "such as 90s"},
		{"time_limit=0s", twoDeals, "", 422, "time_limit"},
		{"stall_limit=-1s", twoDeals, "", 422, "stall_limit"},
		{"target=0", twoDeals, "", 422, "target"},
		{"target=99999999999999999999", twoDeals, "", 422, "target"},
		{"reuse=perhaps", twoDeals, "", 422, "true or false"},
		{"strategy=luck", twoDeals, "", 422, "luck"},
		{"layout=spiral", twoDeals, "", 422, "spiral"},
		{"layout=csv", twoDeals, "", 422, "header"},
		{"name=a%00b", twoDeals, "", 422, "NUL"},
		{"name=%ff", twoDeals, "", 422, "UTF-8"},
		{"name=" + strings.Repeat("x", 201), twoDeals, "", 422, "200"},
		{"name=a&name=b", twoDeals, "", 422, "twice"},
		{"name=%zz", twoDeals, "", 400, "query"},
		{"", twoDeals, "Content-Encoding: br", 415, `"br"`},
		{"", twoDeals, "Content-Encoding: gzip", 400, "gzip"},
		{"", packed(t, twoDeals)[:30], "Content-Encoding: gzip", 400, "unexpected EOF"},
		{"", twoDeals, "Idempotency-Key: " + strings.Repeat("k", 256), 400, "key"},
		{"", twoDeals, formType, 400, "multipart"},
		{"", form(t, deals)[:140], formType, 400, "unexpected EOF"},
		{"", form(t, "name=x"), formType, 422, `no field "file"`},
		{"", form(t, "upload@deals.txt="+twoDeals), formType, 422, `"upload"`},
		{"", form(t, deals, deals), formType, 422, "twice"},
		{"", form(t, deals, "colour=red"), formType, 422, `"colour"`},
		{"", form(t, deals, "name="+strings.Repeat("x", maxFieldBytes+1)), formType, 422, "too long"},
	} {
		t.Logf("%.60s %.60q %.60s", c.query, c.body, c.header)
		s.do("POST /v1/jobs?"+c.query, c.body, slices.DeleteFunc([]string{c.header}, func(h string) bool { return h == "" })...).
			refuses(c.status, c.cause)
	}
	s.requireNoJobs()
	require.True(t, s.server.cards.room.TryAcquire(maxCardsHeld), "a refusal kept some of the room for test sets")
}

func TestIdempotencyKey(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	const key = "Idempotency-Key: once"
	first := s.do("POST /v1/jobs?name=a", twoDeals, key).is(http.StatusCreated)
	require.Empty(t, first.header.Get("Idempotent-Replayed"))
	again := s.do("POST /v1/jobs?name=a", twoDeals, key).is(http.StatusCreated)
	require.Equal(t, "true", again.header.Get("Idempotent-Replayed"))
	require.Equal(t, first.body, again.body)
	s.do("POST /v1/jobs?name=a", "1 4\n2 3\n", key).refuses(http.StatusConflict, "once")
	s.do("POST /v1/jobs?name=b", twoDeals, key).refuses(http.StatusConflict, "once")
	require.Len(t, decode[api.JobPage](s.do("GET /v1/jobs", "")).Jobs, 1)
}

func TestStopResumeAndDelete(t *testing.T) {
	t.Parallel()
	s, ctx := newSite(t), t.Context()
	j, err := s.client.Submit(ctx, strings.NewReader(twoDeals), api.SubmitOptions{TimeLimit: time.Hour, Target: 5})
	require.NoError(t, err)
	path := "/v1/jobs/" + j.ID

	stopped, err := s.client.Stop(ctx, j.ID)
	require.NoError(t, err)
	require.Equal(t, api.StateStopped, stopped.State)
	require.Nil(t, j.EndedAt)
	require.WithinRange(t, *stopped.EndedAt, j.CreatedAt, time.Now())
	s.do("POST "+path+"/resume?time_limit=soon", "").refuses(http.StatusUnprocessableEntity, "soon")
	s.do("POST "+path+"/resume?strategy=luck", "").refuses(http.StatusUnprocessableEntity, "luck")
	s.do("POST "+path+"/resume", `{"time_limit": "1m"}`).refuses(http.StatusUnprocessableEntity, "query")
	require.Equal(t, stopped, decode[api.Job](s.do("GET "+path, "")))

	resumed, err := s.client.Resume(ctx, j.ID, api.ResumeOptions{Strategy: "sweep", StallLimit: time.Minute, Target: api.NoLimit})
	require.NoError(t, err)
	j.Strategy, j.StallLimit, j.Target = "sweep", new(api.Duration(time.Minute)), nil
	require.Equal(t, j, resumed)

	require.NoError(t, s.client.Delete(ctx, j.ID))
	for _, line := range []string{
		"GET %s", "DELETE %s", "POST %s/stop", "POST %s/resume", "GET %s/cases", "GET %s/cases/1",
		"GET %s/deals", "GET %s/records", "GET %s/solutions", "PUT %s/solutions", "GET %s/history", "GET %s/events",
	} {
		s.do(fmt.Sprintf(line, path), "").refuses(http.StatusNotFound, j.ID)
		s.do(fmt.Sprintf(line, "/v1/jobs/finals"), "").refuses(http.StatusNotFound, "finals")
	}
}

func TestJobsArePagedNewestFirst(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	var want []string
	for range 5 {
		_, id := s.submit(twoDeals)
		want = slices.Insert(want, 0, id)
	}
	var got []string
	for cursor := new(""); cursor != nil; {
		page := decode[api.JobPage](s.do("GET /v1/jobs?limit=2&cursor="+*cursor, "").is(http.StatusOK))
		require.LessOrEqual(t, len(page.Jobs), 2)
		got, cursor = append(got, wireAll(page.Jobs, func(j api.Job) string { return j.ID })...), page.NextCursor
		s.submit(twoDeals) // a newer job does not shift the pages
	}
	require.Equal(t, want, got)

	stopped := decode[api.Job](s.do("POST /v1/jobs/"+want[2]+"/stop", ""))
	require.Equal(t, []api.Job{stopped}, decode[api.JobPage](s.do("GET /v1/jobs?state=stopped", "")).Jobs)
	require.Equal(t, []api.Job{stopped}, decode[api.JobPage](s.do("GET /v1/jobs?id_prefix="+want[2][:28], "")).Jobs)
	s.do("GET /v1/jobs?state=asleep", "").refuses(http.StatusUnprocessableEntity, "asleep")
	s.do("GET /v1/jobs?limit=0", "").refuses(http.StatusUnprocessableEntity, "limit")
	s.do("GET /v1/jobs?cursor=nonsense", "").refuses(http.StatusBadRequest, "cursor")
}

func TestCases(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	path, _ := s.submit("name,a,b\nfirst,9 2 6 3 1,5 8 4 7 10\n,6 5 4,1 2 3\n")
	s.do("PUT "+path+"/solutions", shortMoves+"\n-\n").is(http.StatusOK)

	solved := decode[api.Case](s.do("GET "+path+"/cases/1", "").is(http.StatusOK))
	require.Equal(t, api.Case{
		Number: 1, Name: new("first"), A: []int32{9, 2, 6, 3, 1}, B: []int32{5, 8, 4, 7, 10}, Winner: api.SideB,
		Length: new(15), LowerBound: solved.LowerBound, Optimal: solved.LowerBound == 15, Strategy: new("import"), FoundBy: new("import"), Moves: &shortMoves,
		Cards: 10, Digest: solved.Digest, Record: new(15), RecordFoundBy: new("import"), RecordSetAt: solved.RecordSetAt,
	}, solved)
	require.Equal(t, "011110101111011", *decode[api.Case](s.do("GET "+path+"/cases/1?zero=low", "")).Moves)
	unsolved := s.do("GET "+path+"/cases/2?zero=a", "")
	require.JSONEq(t, `{"number": 2, "name": null, "a": [6,5,4], "b": [1,2,3], "winner": "a", "length": null,
		"lower_bound": 3, "optimal": false, "strategy": null, "found_by": null, "attempts": 0, "moves": null,
		"file": null, "cards": 6, "digest": "`+decode[api.Case](unsolved).Digest+`",
		"record": null, "record_found_by": null, "record_set_by": null, "record_set_at": null}`, unsolved.body)
	for _, number := range []string{"0", "3", "-1", "first", "99999999999"} {
		s.do("GET "+path+"/cases/"+number, "").refuses(http.StatusNotFound, number)
	}

	worst := decode[api.CasePage](s.do("GET "+path+"/cases?sort=worst&limit=1", "").is(http.StatusOK))
	require.Equal(t, 2, worst.Cases[0].Number, "the unsolved case is the worst")
	s.do("GET "+path+"/cases?sort=luck", "").refuses(http.StatusUnprocessableEntity, "best")
}

func TestClientFollowsPages(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	_, id := s.submit(`{"generate": {"cases": 1001, "cards": 2}}`)
	seen := 0
	for c, err := range s.client.Cases(t.Context(), id, api.CaseFilter{}) {
		require.NoError(t, err)
		seen++
		require.Equal(t, seen, c.Number)
	}
	require.Equal(t, 1001, seen)
}
