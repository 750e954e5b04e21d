package cli

import (
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"os"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"warpath/api"
	"warpath/internal/postgres/pgtest"
)

// clientDeals are two deals that any three moves end.
const clientDeals = "6 5 4\n1 2 3\n1 2 3\n4 5 6\n"

func idleService(t *testing.T) *background {
	t.Helper()
	return startService(t, "serve", "--database-url", pgtest.URL(t), "--workers", "0")
}

func jobIn(t *testing.T, text string) (j api.Job) {
	t.Helper()
	require.NoError(t, json.Unmarshal([]byte(text), &j))
	return j
}

func TestClientCommandsFollowAJobsLife(t *testing.T) {
	t.Parallel()
	s := idleService(t)
	require.JSONEq(t, `{"jobs": []}`, s.ask(t, "", "jobs", "--json"))
	submit := []string{"submit", fileHolding(t, "finals.txt", clientDeals), "--time-limit", "10m", "--target", "2", "--idempotency-key", "k"}
	id := strings.TrimSpace(s.ask(t, "", submit...))
	require.Equal(t, id, jobIn(t, s.ask(t, "", append(submit, "--json")...)).ID)
	short := shortID(id)

	require.Regexp(t, `name +finals.txt\nstate +running\n(?s:.*)time limit +10m0s\n`, s.ask(t, "", "status", short))
	require.Equal(t, "stopped: 0 of 2 cases solved\n", s.ask(t, "", "stop", short))
	require.Empty(t, s.ask(t, "", "jobs", "--state", "running"))
	resumed := jobIn(t, s.ask(t, "", "resume", short, "--target", "none", "--strategy", "sweep", "--json"))
	require.Equal(t, "running sweep 10m0s <nil>", fmt.Sprint(resumed.State, " ", resumed.Strategy, " ", resumed.TimeLimit, " ", resumed.Target))

	require.Equal(t, clientDeals, s.ask(t, "", "deals", short))
	require.JSONEq(t, `{"cases": [{"a": [6,5,4], "b": [1,2,3]}, {"a": [1,2,3], "b": [4,5,6]}]}`, s.ask(t, "", "deals", short, "--json"))
	requireRefusal(t, s.try(t, "", "solutions", short), exitFailed, "0 of 2 cases")
	requireRefusal(t, s.try(t, "001\n00\n", "import", short, "-"), exitFailed, "case 2: the game goes on after round 2")
	require.Equal(t, "2 improved, 0 unchanged\n", s.ask(t, "001\n011\n", "import", short, "-", "--zero", "low"))
	require.Equal(t, "110\n100\n", s.ask(t, "", "solutions", short))
	require.Contains(t, s.ask(t, "", "solutions", short, "--json"), `"moves":"110"`)
	require.Regexp(t, `^CASE .*\n1 +3 +3 +yes +a +import +0 +-\n$`, s.ask(t, "", "cases", short, "--limit", "1"))

	s.ask(t, "", "delete", short)
	requireRefusal(t, s.try(t, "", "status", id), exitFailed, "there is no job")
}

func TestPrefixMustPickOneJob(t *testing.T) {
	t.Parallel()
	s := idleService(t)
	first := strings.TrimSpace(s.ask(t, clientDeals, "submit", "-", "--name", "red\x1b[31m\n\u202e"))
	requireRefusal(t, s.try(t, "", "delete", ""), exitUsage, "empty")
	second := strings.TrimSpace(s.ask(t, clientDeals, "submit", "-"))

	ambiguous := s.try(t, "", "status", first[:2])
	requireRefusal(t, ambiguous, exitFailed, second)
	requireRefusal(t, s.try(t, "", "delete", "ffffffffff"), exitFailed, "no job's id starts with")
	completions := warpath(t, "", "__complete", "stop", "--server", s.url, first[:2]).stdout
	for _, output := range []string{ambiguous.stderr, completions, s.ask(t, "", "jobs"), s.ask(t, "", "status", first[:30])} {
		require.Contains(t, output, first)
		require.Contains(t, output, `"red\x1b[31m\n\u202e"`, "a name must not drive the terminal")
	}
}

func TestWaitingOutlastsARestartAndCtrlCLeavesTheJob(t *testing.T) {
	t.Parallel()
	args := []string{"--database-url", pgtest.URL(t), "--workers", "0"}
	s := startService(t, "serve", args...)
	submit := inBackground(t, "submit", fileHolding(t, "deals.txt", clientDeals), "--wait", "--server", s.url)
	submit.await(t, "0 of 2 cases solved")
	id, _, _ := strings.Cut(submit.said(), "\n")
	requireRefusal(t, submit.stop(), exitFailed, "the job goes on")

	status := inBackground(t, "status", id, "--wait", "--json", "--server", s.url)
	status.await(t, "running")
	s.stop()
	s = startService(t, "serve", append(args, "--listen", strings.TrimPrefix(s.url, "http://"))...)
	s.ask(t, "", "stop", id)
	<-status.done
	require.Equal(t, api.StateStopped, jobIn(t, status.result.stdout).State)
}

func TestClientRefusals(t *testing.T) {
	t.Parallel()
	s := idleService(t)
	requireRefusal(t, s.try(t, "1 2\n2 3\n", "submit", "-"), exitFailed, "line 2, case 1: card 2 appears twice")
	requireRefusal(t, s.try(t, "", "submit", t.TempDir()), exitFailed, "has no files")
	requireRefusal(t, s.try(t, clientDeals, "submit", "-", "-o", "out.txt"), exitUsage, "--wait")
	requireRefusal(t, s.try(t, clientDeals, "submit", "-", "--wait", "-o", t.TempDir()), exitFailed, "folder")
	requireRefusal(t, s.try(t, clientDeals, "submit", "-", "--time-limit", "0s"), exitUsage, "positive")
	requireRefusal(t, s.try(t, clientDeals, "submit", "-", "--strategy", "luck"), exitUsage, "sweep")
	require.Empty(t, s.ask(t, "", "jobs"))

	s.stop()
	requireRefusal(t, s.try(t, "", "jobs"), exitFailed, "Start one with 'warpath serve'")
}

func TestOnlyAWholeReplyOfWarpathsCounts(t *testing.T) {
	t.Parallel()
	s := idleService(t)
	id := s.submit(t, combatDeal)
	s.ask(t, shortGame, "import", id, "-")
	target, err := url.Parse(s.url)
	require.NoError(t, err)
	for cause, answer := range map[string]http.HandlerFunc{
		"broke off": func(w http.ResponseWriter, _ *http.Request) {
			w.Header().Set(api.HeaderAPI, "1")
			w.Header().Set("Content-Length", "80")
			fmt.Fprint(w, `{"solutions": [`)
		},
		"/sign-in":    func(w http.ResponseWriter, r *http.Request) { http.Redirect(w, r, "/sign-in", http.StatusFound) },
		"not Warpath": func(w http.ResponseWriter, _ *http.Request) { fmt.Fprint(w, "<html>") },
	} {
		proxy := http.NewServeMux()
		proxy.Handle("/", httputil.NewSingleHostReverseProxy(target))
		proxy.Handle("GET /v1/jobs/{id}/solutions", answer)
		server := httptest.NewServer(proxy)
		t.Cleanup(server.Close)
		path := fileHolding(t, "solutions.txt", longGame)
		requireRefusal(t, warpath(t, "", "solutions", id, "-o", path, "--force", "--server", server.URL), exitFailed, cause)
		require.Equal(t, longGame, contentOf(t, path))
	}
}

func TestErrorsShowNoPasswordAndNoEscapeCode(t *testing.T) {
	t.Parallel()
	closed := httptest.NewServer(nil)
	closed.Close()
	for _, server := range []string{strings.Replace(closed.URL, "//", "//ann:hunter2@", 1), "http://ann:hunter2@:x"} {
		for _, command := range []string{"jobs", "health"} {
			got := warpath(t, "", command, "--server", server)
			require.NotZero(t, got.status)
			require.NotContains(t, got.stderr, "hunter2")
		}
	}

	dir := folderHolding(t, folderDeals)
	require.NoError(t, os.Symlink("nowhere", dir+"red\x1b[31m\u009b"))
	got := warpath(t, "", "check", dir)
	require.Contains(t, got.stdout+got.stderr, `red\x1b[31m\u009b`)
	require.NotContains(t, got.stdout+got.stderr, "\x1b")
}

func TestAFileOfSolutionsTakesItsNamesFromTheDownload(t *testing.T) {
	t.Parallel()
	s := idleService(t)
	id := s.submit(t, "name,a,b\nopening,9 2 6 3 1,5 8 4 7 10\n")
	s.ask(t, shortGame, "import", id, "-")
	target, err := url.Parse(s.url)
	require.NoError(t, err)
	proxy := http.NewServeMux()
	proxy.Handle("/", httputil.NewSingleHostReverseProxy(target))
	proxy.Handle("GET /v1/jobs/{id}/cases", http.NotFoundHandler())
	server := httptest.NewServer(proxy)
	t.Cleanup(server.Close)
	path := fileHolding(t, "best.csv", longGame)
	got := warpath(t, "", "solutions", id, "-o", path, "--format", "csv", "--server", server.URL)
	require.Zero(t, got.status, got.stderr)
	require.Equal(t, "number,name,length,moves\n1,opening,15,"+shortGame, contentOf(t, path))
}
