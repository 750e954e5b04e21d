package cli

import (
	"context"
	"io"
	"net"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"warpath/internal/postgres/pgtest"
	"warpath/internal/store/storetest"
)

// background is a command line that runs in this process beside a test.
type background struct {
	url       string // of a service
	interrupt context.CancelFunc
	done      chan struct{}

	mu     sync.Mutex
	stderr strings.Builder
	result result // set when done is closed
}

func inBackground(t *testing.T, args ...string) *background {
	ctx, cancel := context.WithCancel(context.Background())
	b := &background{interrupt: cancel, done: make(chan struct{})}
	go func() {
		defer close(b.done)
		var stdout strings.Builder
		status := run(ctx, args, strings.NewReader(""), &stdout, b)
		b.result = result{status: status, stdout: stdout.String(), stderr: b.said()}
	}()
	t.Cleanup(func() { b.stop() })
	return b
}

func (b *background) Write(p []byte) (int, error) {
	b.mu.Lock()
	defer b.mu.Unlock()
	return b.stderr.Write(p)
}

func (b *background) said() string {
	b.mu.Lock()
	defer b.mu.Unlock()
	return b.stderr.String()
}

// await returns once the command has written some text to standard error.
func (b *background) await(t *testing.T, text string) {
	t.Helper()
	for deadline := time.After(storetest.Patience); !strings.Contains(b.said(), text); {
		select {
		case <-b.done:
			require.Contains(t, b.said(), text)
		case <-deadline:
			require.Contains(t, b.said(), text)
		case <-time.After(10 * time.Millisecond):
		}
	}
}

// stop does what Ctrl-C does.
func (b *background) stop() result {
	b.interrupt()
	<-b.done
	return b.result
}

// startService runs serve or worker on a free port, unless the arguments name one.
func startService(t *testing.T, command string, args ...string) *background {
	t.Helper()
	urlFile := filepath.Join(t.TempDir(), "url")
	b := inBackground(t, append([]string{command, "--listen", "127.0.0.1:0", "--url-file", urlFile}, args...)...)
	b.await(t, "started")
	url, err := os.ReadFile(urlFile)
	require.NoError(t, err)
	b.url = strings.TrimSpace(string(url))
	return b
}

// try runs a client command against the service.
func (b *background) try(t *testing.T, stdin string, args ...string) result {
	t.Helper()
	return warpath(t, stdin, append(args, "--server", b.url)...)
}

// ask is try for a command that must succeed. It returns the standard output.
func (b *background) ask(t *testing.T, stdin string, args ...string) string {
	t.Helper()
	got := b.try(t, stdin, args...)
	require.Zero(t, got.status, got.stderr)
	return got.stdout
}

func (b *background) get(t *testing.T, path, host string) (status int, body string) {
	t.Helper()
	request, err := http.NewRequestWithContext(t.Context(), http.MethodGet, b.url+path, nil)
	require.NoError(t, err)
	request.Host = host
	reply, err := http.DefaultClient.Do(request)
	require.NoError(t, err)
	defer reply.Body.Close()
	content, err := io.ReadAll(reply.Body)
	require.NoError(t, err)
	return reply.StatusCode, string(content)
}

func fileHolding(t *testing.T, name, content string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), name)
	require.NoError(t, os.WriteFile(path, []byte(content), 0o600))
	return path
}

func TestServeKeepsOneDemoInItsEmbeddedDatabase(t *testing.T) {
	t.Parallel()
	dir := pgtest.Dir(t)
	args := []string{"--demo", "--data-dir", dir, "--workers", "0"}
	first := startService(t, "serve", append(args, "--default-time-limit", "7m")...)
	jobs := first.ask(t, "", "jobs")
	require.Regexp(t, `^ID .*\n\S+ +running +0/1000 .* standard set\n$`, jobs)
	require.Equal(t, "7m0s", jobIn(t, first.ask(t, "", "status", "standard set", "--json")).TimeLimit.String())
	require.Contains(t, warpath(t, "", "db-url", "--data-dir", dir).stdout, "postgres://")

	stopped := first.stop()
	require.Zero(t, stopped.status, stopped.stderr)
	require.Contains(t, stopped.stderr, first.url+"/metrics")
	require.Equal(t, exitFailed, warpath(t, "", "db-url", "--data-dir", dir).status)
	require.Equal(t, jobs, startService(t, "serve", args...).ask(t, "", "jobs"))
}

func TestWorkerSolvesWhatServeAccepts(t *testing.T) {
	t.Parallel()
	database := pgtest.URL(t)
	service := startService(t, "serve", "--database-url", database, "--workers", "0")
	worker := startService(t, "worker", "--database-url", database, "--workers", "1", "--no-auth", "--allow-host", "worker")

	deals := fileHolding(t, "deals.txt", warpath(t, "", "generate", "--cases", "3", "--cards", "60").stdout)
	solutions := filepath.Join(t.TempDir(), "solutions.txt")
	got := service.try(t, "", "submit", deals, "--target", "100000", "--wait", "--zero", "a", "-o", solutions)
	require.Zero(t, got.status, got.stderr)
	require.Empty(t, got.stdout)
	require.Regexp(t, `^[0-9a-f-]{36}\n(?s:.*)finished \(target\): worst \d+`, got.stderr)
	require.Zero(t, warpath(t, "", "verify", deals, solutions, "--zero", "a").status)

	worker.ask(t, "", "health", "--ready")
	status, metrics := worker.get(t, "/metrics", "worker")
	require.Equal(t, http.StatusOK, status)
	require.Contains(t, metrics, "warpath_workers 1\n")
	require.NotContains(t, metrics, "warpath_job_worst_rounds")
	_, metrics = service.get(t, "/metrics", "localhost")
	require.Contains(t, metrics, "warpath_job_worst_rounds")
	status, _ = service.get(t, "/metrics", "worker")
	require.Equal(t, http.StatusForbidden, status)

	require.Zero(t, worker.stop().status)
	require.Equal(t, exitFailed, worker.try(t, "", "health").status)
}

func TestServeRefusesWrongSettingsBeforeItStartsAnything(t *testing.T) {
	t.Parallel()
	taken, err := net.Listen("tcp", "127.0.0.1:0")
	require.NoError(t, err)
	defer taken.Close()
	dir := filepath.Join(t.TempDir(), "data")
	serve := func(args ...string) result {
		return warpath(t, "", append([]string{"serve", "--listen", "127.0.0.1:0", "--data-dir", dir}, args...)...)
	}
	requireRefusal(t, serve("--listen", ":0", "--token", ""), exitUsage, "--no-auth")
	requireRefusal(t, serve("--listen", "0.0.0.0:0", "--token", " "), exitUsage, "--no-auth")
	requireRefusal(t, serve("--listen", "8080"), exitUsage, "HOST:PORT")
	requireRefusal(t, serve("--listen", taken.Addr().String()), exitFailed, "choose another address")
	requireRefusal(t, serve("--workers", "-1"), exitUsage, "--workers")
	requireRefusal(t, serve("--database-url", "postgres://"), exitUsage, "data-dir")
	requireRefusal(t, serve("--token-file", fileHolding(t, "token", "\n")), exitFailed, "empty")
	requireRefusal(t, serve("--token", "two\nlines"), exitUsage, "one line")
	requireRefusal(t, warpath(t, "", "worker", "--database-url", ""), exitUsage, "--database-url")
	require.NoDirExists(t, dir)
}

func TestSecretsAreNeverShown(t *testing.T) {
	t.Parallel()
	const secret = "hunter2"
	database := strings.Replace(pgtest.URL(t), "@", ":"+secret+"@", 1)
	tokenFile := fileHolding(t, "token", secret+"\r\n")
	service := startService(t, "serve", "--database-url", database, "--workers", "0", "--token-file", tokenFile, "--log-level", "debug")

	requireRefusal(t, service.try(t, "", "jobs"), exitFailed, "--token")
	service.ask(t, "1\n2\n", "submit", "-", "--token", secret)
	service.ask(t, "", "jobs", "--token-file", tokenFile)
	require.NotContains(t, service.stop().stderr, secret)

	for _, broken := range []string{strings.Replace(database, "/test_", "/missing_", 1), database + "&port=x"} {
		got := warpath(t, "", "worker", "--database-url", broken)
		require.Equal(t, exitFailed, got.status)
		require.NotContains(t, got.stderr, secret)
	}
}

func TestVariablesStandInForFlags(t *testing.T) {
	t.Setenv("WARPATH_DATABASE_URL", pgtest.URL(t))
	t.Setenv("WARPATH_WORKERS", "3")
	t.Setenv("WARPATH_LOG_JSON", "true")
	t.Setenv("WARPATH_TOKEN", "secret")
	service := startService(t, "serve", "--workers", "0")
	require.Contains(t, service.said(), `"workers":0`, "a flag beats its variable")
	service.ask(t, "", "jobs")
	requireRefusal(t, service.try(t, "", "jobs", "--token-file", fileHolding(t, "token", "wrong")), exitFailed, "the token is wrong")

	t.Setenv("WARPATH_LISTEN", strings.TrimPrefix(service.url, "http://"))
	require.Zero(t, warpath(t, "", "health").status)
	t.Setenv("WARPATH_TOKEN_FILE", "token.txt")
	requireRefusal(t, service.try(t, "", "jobs"), exitUsage, "WARPATH_TOKEN and WARPATH_TOKEN_FILE")
	t.Setenv("WARPATH_WORKERS", "many")
	requireRefusal(t, warpath(t, "", "worker"), exitUsage, "WARPATH_WORKERS")
}
