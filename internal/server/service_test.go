package server

import (
	"net/http"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"warpath/api"
	"warpath/internal/job"
	"warpath/internal/store/storetest"
	"warpath/internal/war"
)

func withTimeLimits(usual, most time.Duration) func(*Config, *limits) {
	return func(config *Config, _ *limits) { config.Store.TimeLimits = job.TimeLimits{Default: usual, Max: most} }
}

// timeLimitAfter makes a request that gives a job, and returns its time limit.
func (s *site) timeLimitAfter(line, body string) time.Duration {
	s.t.Helper()
	got := s.do(line, body)
	require.Less(s.t, got.status, http.StatusMultipleChoices, got.body)
	if limit := decode[api.Job](got).TimeLimit; limit != nil {
		return time.Duration(*limit)
	}
	return 0
}

func TestTheMaximumTimeLimitHolds(t *testing.T) {
	t.Parallel()
	s := newSite(t, withTimeLimits(0, time.Hour))
	require.JSONEq(t, `{"default_time_limit": "1h0m0s", "max_time_limit": "1h0m0s"}`, s.do("GET /v1/limits", "").body)
	for _, asked := range []string{"61m", "7d", "None"} {
		s.do("POST /v1/jobs?time_limit="+asked, twoDeals).refuses(http.StatusUnprocessableEntity, "at most 1h0m0s")
		s.do("POST /v1/jobs", `{"generate": {"cases": 1}, "time_limit": "`+asked+`"}`).refuses(http.StatusUnprocessableEntity, "at most 1h0m0s")
	}
	s.requireNoJobs()
	require.Equal(t, time.Hour, s.timeLimitAfter("POST /v1/jobs", twoDeals))
	require.Equal(t, time.Hour, s.timeLimitAfter("POST /v1/jobs?time_limit=60m", twoDeals))

	// These jobs are from before the maximum.
	for kept, want := range map[time.Duration]time.Duration{0: time.Hour, time.Minute: time.Minute, 2 * time.Hour: time.Hour} {
		j := storetest.Submit(t, storetest.Open(t, s.dbURL), war.Recipe{Cases: 1, Cards: 10}, job.Options{Limits: job.Limits{TimeLimit: kept}})
		resume := "POST /v1/jobs/" + j.ID.String() + "/resume"
		s.do(resume+"?time_limit=none", "").refuses(http.StatusUnprocessableEntity, "at most 1h0m0s")
		s.do(resume+"?time_limit=2h", "").refuses(http.StatusUnprocessableEntity, "at most 1h0m0s")
		require.Equal(t, want, s.timeLimitAfter(resume, ""))
	}
}

func TestADefaultTimeLimitCanBeDeclined(t *testing.T) {
	t.Parallel()
	s := newSite(t, withTimeLimits(time.Minute, 0))
	limits, err := s.client.Limits(t.Context())
	require.NoError(t, err)
	require.Equal(t, api.Limits{DefaultTimeLimit: new(api.Duration(time.Minute))}, limits)
	require.Equal(t, time.Minute, s.timeLimitAfter("POST /v1/jobs?target=5", twoDeals))
	require.Zero(t, s.timeLimitAfter("POST /v1/jobs?time_limit=none", twoDeals))
	path, _ := s.submit(twoDeals)
	require.Equal(t, time.Hour, s.timeLimitAfter("POST "+path+"/resume?time_limit=1h", ""))
	require.Equal(t, time.Hour, s.timeLimitAfter("POST "+path+"/resume", ""))
	require.Zero(t, s.timeLimitAfter("POST "+path+"/resume?time_limit=none", ""))
	require.Equal(t, time.Minute, s.timeLimitAfter("POST "+path+"/resume", ""))
}

func TestARetryIsTheSameRequestWhateverTheServersDefault(t *testing.T) {
	t.Parallel()
	const key = "Idempotency-Key: once"
	before := newSite(t, withTimeLimits(time.Minute, 0))
	first := before.do("POST /v1/jobs", twoDeals, key).is(http.StatusCreated)
	after := newSite(t, func(config *Config, _ *limits) { config.Store = storetest.Open(t, before.dbURL) }, withTimeLimits(time.Hour, 0))
	require.Equal(t, first.body, after.do("POST /v1/jobs", twoDeals, key).is(http.StatusCreated).body)
	after.do("POST /v1/jobs?time_limit=1h", twoDeals, key).is(http.StatusConflict)
}
