//go:build linux

package systemtest

import (
	"bytes"
	"io"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
	"go.uber.org/goleak"

	"warpath/internal/postgres/pgtest"
	"warpath/internal/servicetest"
	"warpath/internal/store/storetest"
)

var long = os.Getenv("WARPATH_LONG") == "1"

func TestMain(m *testing.M) {
	goleak.VerifyTestMain(m, append(pgtest.IgnoreServer, goleak.Cleanup(func(status int) {
		servicetest.RemoveBinary()
		os.Exit(status)
	}))...)
}

// parallel lets a test run beside others, but for its long form, which is held to time limits.
func parallel(t *testing.T) {
	if !long {
		t.Parallel()
	}
}

// command prepares a run of warpath that ends with the tests at the latest.
func command(t testing.TB, args ...string) *exec.Cmd {
	t.Helper()
	path, err := servicetest.Binary()
	require.NoError(t, err)
	cmd := exec.Command(path, args...)
	cmd.Dir, cmd.SysProcAttr = filepath.Dir(path), &syscall.SysProcAttr{Pdeathsig: syscall.SIGKILL}
	cmd.Env = slices.DeleteFunc(os.Environ(), func(v string) bool { return strings.HasPrefix(v, "WARPATH_") })
	return cmd
}

// ordinaryUser is an account other than root, or nil if the tests are run by one.
func ordinaryUser() *syscall.Credential {
	if os.Geteuid() != 0 {
		return nil
	}
	return &syscall.Credential{Uid: 65534, Gid: 65534}
}

// output runs a command to its end, and returns what it printed.
func output(t testing.TB, cmd *exec.Cmd) string {
	t.Helper()
	var stderr bytes.Buffer
	cmd.Stderr = &stderr
	stdout, err := cmd.Output()
	require.NoError(t, err, "%v: %s", cmd, &stderr)
	return strings.TrimSpace(string(stdout))
}

// process is a running serve or worker.
type process struct {
	t       testing.TB
	cmd     *exec.Cmd
	urlFile string
	url     string
	log     bytes.Buffer // to be read once it has ended
	ended   chan struct{}
}

// launch starts a serve or worker command on a free port, and does not wait for it.
func launch(t testing.TB, cmd *exec.Cmd) *process {
	t.Helper()
	dir := pgtest.Dir(t)
	if user := cmd.SysProcAttr.Credential; user != nil {
		require.NoError(t, os.Chown(dir, int(user.Uid), int(user.Gid)))
	}
	p := &process{t: t, cmd: cmd, urlFile: filepath.Join(dir, "url"), ended: make(chan struct{})}
	cmd.Args = append(cmd.Args, "--listen", "127.0.0.1:0", "--url-file", p.urlFile)
	cmd.Stdout, cmd.Stderr = &p.log, &p.log
	require.NoError(t, cmd.Start())
	go func() {
		defer close(p.ended)
		_ = cmd.Wait() // the status is in cmd.ProcessState
	}()
	t.Cleanup(func() {
		if p.alive() {
			p.stop()
		}
		if t.Failed() {
			t.Logf("%v said:\n%s", cmd.Args[1:], &p.log)
		}
	})
	return p
}

// start runs a serve or worker command, and waits until it is ready.
func start(t testing.TB, args ...string) *process {
	t.Helper()
	return launch(t, command(t, args...)).ready()
}

func (p *process) ready() *process {
	p.t.Helper()
	await(p.t, "the process is ready", func() bool {
		require.True(p.t, p.alive(), "the process has ended")
		text, _ := os.ReadFile(p.urlFile)
		p.url = strings.TrimSpace(string(text))
		return p.url != "" && p.status("/readyz") == http.StatusOK
	})
	return p
}

func (p *process) alive() bool {
	select {
	case <-p.ended:
		return false
	default:
		return true
	}
}

// kill is kill -9.
func (p *process) kill() {
	require.NoError(p.t, p.cmd.Process.Kill())
	<-p.ended
}

// stop asks for a clean stop, and checks that it was one.
func (p *process) stop() {
	p.t.Helper()
	require.NoError(p.t, p.cmd.Process.Signal(syscall.SIGTERM))
	p.awaitCleanEnd()
}

func (p *process) awaitCleanEnd() {
	p.t.Helper()
	defer time.AfterFunc(storetest.Patience, func() { _ = p.cmd.Process.Kill() }).Stop()
	<-p.ended
	require.True(p.t, p.cmd.ProcessState.Success(), "%v\n%s", p.cmd.ProcessState, &p.log)
}

var client = http.Client{Timeout: storetest.Patience, Transport: &http.Transport{DisableKeepAlives: true}}

// reply is an HTTP response that has been read. Its status is 0 if there was none.
type reply struct {
	status int
	header http.Header
	body   string
}

func (p *process) do(method, path string, body io.Reader) reply {
	request, err := http.NewRequest(method, p.url+path, body)
	if err != nil {
		return reply{body: err.Error()}
	}
	response, err := client.Do(request)
	if err != nil {
		return reply{body: err.Error()}
	}
	defer response.Body.Close()
	text, err := io.ReadAll(response.Body)
	if err != nil {
		return reply{body: err.Error()}
	}
	return reply{response.StatusCode, response.Header, string(text)}
}

func (p *process) status(path string) int { return p.do(http.MethodGet, path, nil).status }

func (p *process) get(path string) string {
	p.t.Helper()
	r := p.do(http.MethodGet, path, nil)
	require.Equal(p.t, http.StatusOK, r.status, r.body)
	return r.body
}

// metric returns the sum of a metric's series.
func (p *process) metric(name string) (sum float64) {
	p.t.Helper()
	for line := range strings.Lines(p.get("/metrics")) {
		if strings.HasPrefix(line, name+" ") || strings.HasPrefix(line, name+"{") {
			fields := strings.Fields(line)
			value, err := strconv.ParseFloat(fields[len(fields)-1], 64)
			require.NoError(p.t, err)
			sum += value
		}
	}
	return sum
}

func await(t testing.TB, what string, met func() bool) {
	t.Helper()
	for start := time.Now(); !met(); time.Sleep(20 * time.Millisecond) {
		require.Less(t, time.Since(start), storetest.Patience, "waiting until "+what)
	}
}

// postgresPIDs returns a data folder's server, and then its children.
func postgresPIDs(t testing.TB, dir string) (pids []int) {
	t.Helper()
	text, err := os.ReadFile(filepath.Join(dir, "postgres", "postmaster.pid"))
	require.NoError(t, err)
	server := strings.Fields(string(text))[0]
	children, _ := os.ReadFile(filepath.Join("/proc", server, "task", server, "children")) // not every kernel has it
	for _, field := range strings.Fields(server + " " + string(children)) {
		pid, err := strconv.Atoi(field)
		require.NoError(t, err)
		pids = append(pids, pid)
	}
	return pids
}

func signalPostgres(t testing.TB, dir string, signal syscall.Signal) {
	t.Helper()
	for _, pid := range postgresPIDs(t, dir) {
		_ = syscall.Kill(pid, signal) // a child may have gone by itself
	}
}
