package cli

import (
	"crypto/sha256"
	"fmt"
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/require"
)

// Published figures name their test sets by these flags, so the bytes can never change.
func TestGenerateKeepsItsBytes(t *testing.T) {
	t.Parallel()
	for want, args := range map[string][]string{
		"5e3e85375cac8638dfc1100b4296d0080290d052c118eaf28705dc8ba214f609": {"generate"},
		"dfe38ac1969fe5bbbf336a7839f13f60168877e5f31e2ffe6ed2ef6f3fb18392": {"generate", "--cases=7", "--cards=99", "--seed=18446744073709551615"},
		"330664a876f9adc02a503d97bb5f9b6c3a2e88b10d6df45c9bee9fe80ad3993b": {"generate", "--cases=3", "--cards=10", "--seed=0", "--split=9"},
	} {
		got := warpath(t, "", args...)
		require.Zero(t, got.status, got.stderr)
		require.Equal(t, want, fmt.Sprintf("%x", sha256.Sum256([]byte(got.stdout))), args)
	}
}

func TestGenerateWritesJSONToAFile(t *testing.T) {
	t.Parallel()
	path := filepath.Join(t.TempDir(), "set.json")
	require.Equal(t, result{}, warpath(t, "", "generate", "--cases=1", "--cards=5", "--json", "-o", path))
	written, err := os.ReadFile(path)
	require.NoError(t, err)
	require.JSONEq(t, `{"cases": [{"a": [3, 2], "b": [5, 4, 1]}]}`, string(written))
}

func TestGenerateRefusesImpossibleSets(t *testing.T) {
	t.Parallel()
	for flag, want := range map[string]string{
		"--split=0":      "split is 0",
		"--split=1000":   "split is 1000",
		"--cards=1":      "cards is 1",
		"--cases=0":      "cases is 0",
		"--cards=32000":  "20000000 cards in all",
		"--cases=100001": "may have 100000",
		"--layout=xml":   "must be one of lines, counted",
	} {
		got := warpath(t, "", "generate", flag)
		require.Equal(t, exitUsage, got.status, flag)
		require.Contains(t, got.stderr, want)
		require.Empty(t, got.stdout)
	}
}
