package cli

import (
	"context"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
)

// generated writes a test set of random deals to a file, and returns its path.
func generated(t *testing.T, flags ...string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "deals.txt")
	require.Zero(t, warpath(t, "", append([]string{"generate", "-o", path}, flags...)...).status)
	return path
}

func TestSolveWritesSolutionsThatVerify(t *testing.T) {
	t.Parallel()
	deals := generated(t, "--cases", "4", "--cards", "151")
	for _, flags := range [][]string{{"--zero", "high"}, {"--zero", "b", "--json"}, {"--zero", "low", "--format", "csv"}} {
		got := warpath(t, "", append([]string{"solve", deals, "--attempts", "12"}, flags...)...)
		require.Zero(t, got.status, got.stderr)
		require.Regexp(t, `worst \d+ \(case \d\), mean [\d.]+, lower bound \d+`, got.stderr)
		verified := warpath(t, got.stdout, "verify", deals, "-", flags[0], flags[1])
		require.Zero(t, verified.status, verified.stderr)
	}
}

func TestSolveRepeatsWithOneWorkerAndASeed(t *testing.T) {
	t.Parallel()
	deals := generated(t, "--cases", "3", "--cards", "300")
	solve := func(seed string) string {
		return warpath(t, "", "solve", deals, "--workers", "1", "--attempts", "20", "--seed", seed).stdout
	}
	first := solve("5")
	require.Equal(t, first, solve("5"))
	require.NotEqual(t, first, solve("6"))
}

func TestSolveWaitsForEveryCaseAndEndsWhenAllAreProven(t *testing.T) {
	t.Parallel()
	got := warpath(t, "", "solve", generated(t, "--cases", "40", "--cards", "200"), "--time", "0")
	require.Zero(t, got.status, got.stderr)
	require.Regexp(t, `^([01]+\n){40}$`, got.stdout)

	got = warpath(t, "", "solve", generated(t, "--cases", "9", "--cards", "10"), "--time", "1h")
	require.Contains(t, got.stderr, "9 of 9 proven optimal")
}

// cancelling ends a context at the first write, as a user who sees progress and presses Ctrl-C.
type cancelling struct{ cancel func() }

func (c cancelling) Write(p []byte) (int, error) {
	if strings.Contains(string(p), "worst") {
		c.cancel()
	}
	return len(p), nil
}

func TestSolveWritesTheBestSoFarWhenInterrupted(t *testing.T) {
	t.Parallel()
	deals, output := generated(t, "--cases", "2"), filepath.Join(t.TempDir(), "best.txt")
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	args := []string{"solve", deals, "--time", "1h", "--workers", "1", "-o", output}
	require.Zero(t, run(ctx, args, strings.NewReader(""), &strings.Builder{}, cancelling{cancel}))
	require.Zero(t, warpath(t, "", "verify", deals, output).status)
}

func TestSolveTakesOptionsFromAJSONTestSet(t *testing.T) {
	t.Parallel()
	got := warpath(t, `{"strategy": "best", "cases": [{"a": [1], "b": [2]}]}`, "solve", "-")
	require.Equal(t, exitFailed, got.status)
	require.Contains(t, got.stderr, `strategy is "best"`)

	got = warpath(t, `{"time_limit": "1h", "target": 9000, "generate": {"cases": 1}}`, "solve", "-")
	require.Zero(t, got.status, got.stderr)

	got = warpath(t, `{"time_limit": "none", "stall_limit": "1 ms", "generate": {"cases": 1}}`, "solve", "-")
	require.Zero(t, got.status, got.stderr)

	got = warpath(t, `{"stall_limit": "banana", "cases": [{"a": [1], "b": [2]}]}`, "solve", "-")
	require.Equal(t, exitFailed, got.status)
	require.Contains(t, got.stderr, `stall_limit is "banana"`)
}

func TestSolveAndVerifyNameTheSameWorstCase(t *testing.T) {
	t.Parallel()
	deals := generated(t, "--cases", "30", "--cards", "8")
	solved := warpath(t, "", "solve", deals)
	worst := regexp.MustCompile(`worst \d+ \(case \d+\)`).FindString(warpath(t, solved.stdout, "verify", deals, "-").stdout)
	require.NotEmpty(t, worst)
	require.Contains(t, solved.stderr, worst)
}

func TestSolveRefusesBadInputAndLeavesTheOutputAlone(t *testing.T) {
	t.Parallel()
	output := filepath.Join(t.TempDir(), "best.txt")
	require.NoError(t, os.WriteFile(output, []byte("precious"), 0o600))
	for _, test := range []struct {
		stdin, flag, value, cause string
		status                    int
	}{
		{"1 2\n3 x\n", "--seed", "1", "line 2", exitFailed},
		{"1 2\n3 2\n", "--seed", "1", "twice", exitFailed},
		{"", "--seed", "1", "no deals", exitFailed},
		{"1 2\n3 4\n", "--workers", "0", "--workers is 0", exitUsage},
		{"1 2\n3 4\n", "--strategy", "luck", `"luck"`, exitUsage},
		{"1 2\n3 4\n", "-o", filepath.Join(output, "below"), "cannot write", exitFailed},
		{"1 2\n3 4\n", "--seed", "1", "other than solutions", exitFailed},
	} {
		got := warpath(t, test.stdin, "solve", "-", "-o", output, test.flag, test.value)
		require.Equal(t, test.status, got.status, got.stderr)
		require.Contains(t, got.stderr, test.cause)
	}
	kept, err := os.ReadFile(output)
	require.NoError(t, err)
	require.Equal(t, "precious", string(kept))
}

func TestVersionNamesTheKernel(t *testing.T) {
	t.Parallel()
	require.Regexp(t, `"kernel": "(avx2|avx512|neon|go)"`, warpath(t, "", "version", "--json").stdout)
}

func TestSolveSumsUpByItsObjective(t *testing.T) {
	t.Parallel()
	for objective, want := range map[string]string{
		"worst":  "\nworst 3 (case 1), mean 3.0, lower bound 3; 2 of 2 proven optimal; ",
		"total":  "\ntotal 6, mean 3.0, worst 3 (case 1); 2 of 2 proven optimal; ",
		"proofs": "\n2 of 2 proven optimal, mean 3.0, worst 3 (case 1); ",
	} {
		require.Contains(t, warpath(t, clientDeals, "solve", "-", "--objective", objective).stderr, want)
	}
}
