package cli

import (
	"context"
	"io"
	"os"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
)

// result is what a command line printed, and its exit status.
type result struct {
	status         int
	stdout, stderr string
}

// warpath runs a command line in this process.
func warpath(t testing.TB, stdin string, args ...string) result {
	t.Helper()
	var stdout, stderr strings.Builder
	status := run(t.Context(), args, strings.NewReader(stdin), &stdout, &stderr)
	return result{status: status, stdout: stdout.String(), stderr: stderr.String()}
}

func TestWrongUsageExitsWithTwo(t *testing.T) {
	t.Parallel()
	got := warpath(t, "", "--no-such-flag")
	require.Equal(t, exitUsage, got.status)
	require.Contains(t, got.stderr, "--no-such-flag")
	require.Empty(t, got.stdout)
}

func TestAnInterruptEndsAWaitForStandardInput(t *testing.T) {
	t.Parallel()
	silent, keyboard, err := os.Pipe()
	require.NoError(t, err)
	defer silent.Close()
	defer keyboard.Close()
	ctx, interrupt := context.WithCancel(t.Context())
	interrupt()
	require.Equal(t, exitFailed, run(ctx, []string{"solve", "-"}, silent, io.Discard, io.Discard))
}
