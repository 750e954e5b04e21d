package cli

import (
	"bufio"
	"context"
	"errors"
	"io"
	"os"
	"os/exec"
	"os/signal"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"warpath/internal/postgres/pgtest"
	"warpath/internal/safefile"
	"warpath/internal/servicetest"
)

// asWarpath is the variable that makes the test binary the warpath command.
const asWarpath = "CLI_TEST_AS_WARPATH"

func init() {
	if os.Getenv(asWarpath) != "" {
		os.Exit(Main())
	}
}

// process is a command line in a process of its own, which signals can reach.
type process struct {
	*exec.Cmd
	stderr io.ReadCloser
	lines  *bufio.Scanner
}

func newProcess(t *testing.T, args ...string) *exec.Cmd {
	if signal.Ignored(syscall.SIGHUP) { // the tests run under nohup, which the command must not inherit
		signal.Notify(make(chan os.Signal, 1), syscall.SIGHUP)
	}
	ctx, cancel := context.WithTimeout(t.Context(), servicetest.Patience)
	t.Cleanup(cancel)
	cmd := exec.CommandContext(ctx, "/proc/self/exe", args...)
	cmd.Env, cmd.Dir = append(os.Environ(), asWarpath+"=1"), t.TempDir()
	return cmd
}

// startProcess returns once the command has written some text to standard error.
func startProcess(t *testing.T, cmd *exec.Cmd, text string) process {
	stderr, err := cmd.StderrPipe()
	require.NoError(t, err)
	require.NoError(t, cmd.Start())
	p := process{cmd, stderr, bufio.NewScanner(stderr)}
	for !strings.Contains(p.lines.Text(), text) {
		require.True(t, p.lines.Scan(), "it never said %q", text)
	}
	return p
}

func TestSolveKeepsItsBestThroughWhatTerminalsDo(t *testing.T) {
	t.Parallel()
	deals := generated(t, "--cases", "2", "--cards", "300")
	for name, signals := range map[string][]syscall.Signal{
		"hang-up": {syscall.SIGHUP}, "repeats": {syscall.SIGTERM, syscall.SIGTERM, syscall.SIGINT},
	} {
		best := filepath.Join(t.TempDir(), "best.txt")
		p := startProcess(t, newProcess(t, "solve", deals, "--time", "1h", "--workers", "1", "-o", best), "worst")
		require.NoError(t, p.stderr.Close()) // as head does, or a terminal that closes
		unlock := safefile.Lock(best)        // so that it is still saving when the last signal comes
		for _, signal := range signals {
			require.NoError(t, p.Process.Signal(signal))
			time.Sleep(sameSignal / 20)
		}
		unlock()
		require.NoError(t, p.Wait(), name)
		succeed(t, "verify", deals, best)
	}
}

func TestSolutionsForAClosedPipeGoToAFileButDealsDoNot(t *testing.T) {
	t.Parallel()
	reader, writer, err := os.Pipe()
	require.NoError(t, err)
	defer writer.Close()
	require.NoError(t, reader.Close())
	deals := fileHolding(t, "deals.txt", combatDeal)
	solve, generate := newProcess(t, "solve", deals), newProcess(t, "generate")
	var stderr strings.Builder
	solve.Stdout, generate.Stdout, generate.Stderr = writer, writer, &stderr
	require.EqualError(t, solve.Run(), "exit status 1")
	succeed(t, "verify", deals, solve.Dir)
	require.EqualError(t, generate.Run(), "exit status 141")
	require.Empty(t, stderr.String())
}

func TestSolveSavesAsItGoes(t *testing.T) {
	t.Parallel()
	deals, best := generated(t, "--cases", "2", "--cards", "300"), filepath.Join(t.TempDir(), "best.txt")
	p := startProcess(t, newProcess(t, "solve", deals, "--time", "1h", "--workers", "1", "-o", best), "worst")
	require.Eventually(t, func() bool {
		_, err := os.Stat(best)
		return err == nil
	}, servicetest.Patience, servicetest.Tick)
	require.NoError(t, p.Process.Kill())
	require.Error(t, p.Wait())
	saved := lengthsIn(t, deals, best)
	succeed(t, "solve", deals, "--time", "0s", "-o", best)
	require.Equal(t, saved, lengthsIn(t, deals, best))
}

func TestAHangUpStopsAServiceCleanly(t *testing.T) {
	t.Parallel()
	for _, command := range []string{"serve", "worker"} {
		p := startProcess(t, newProcess(t, command, "--listen", "127.0.0.1:0", "--database-url", pgtest.URL(t), "--workers", "1"), "started")
		require.NoError(t, p.Process.Signal(syscall.SIGHUP))
		rest, err := io.ReadAll(p.stderr)
		require.NoError(t, errors.Join(err, p.Wait()))
		require.Contains(t, string(rest), "stopped")
	}
}

func TestWhatAnotherUserCannotReplaceIsRefusedAtTheStart(t *testing.T) {
	t.Parallel()
	if os.Geteuid() != 0 {
		t.Skip("only root can act as another user")
	}
	dir := pgtest.Dir(t) + "/"
	require.NoError(t, errors.Join(
		os.Chmod(dir, 0o777|os.ModeSticky), os.WriteFile(dir+"theirs", []byte(longGame), 0o600), os.Chmod(dir+"theirs", 0o666),
		os.Mkdir(dir+"closed", 0o755), os.Symlink("closed/best", dir+"link"), os.Lchown(dir+"link", nobody, nobody)))
	for name, cause := range map[string]string{"theirs": "another user's", "link": "permission denied"} {
		cmd := newProcess(t, "solve", "-", "-o", dir+name)
		cmd.Dir, cmd.Stdin = dir, strings.NewReader(combatDeal)
		cmd.SysProcAttr = &syscall.SysProcAttr{Credential: &syscall.Credential{Uid: nobody, Gid: nobody}}
		said, err := cmd.CombinedOutput()
		require.Error(t, err)
		require.Contains(t, string(said), cause)
		require.NotContains(t, string(said), "attempt")
	}
}

const nobody = 65534
