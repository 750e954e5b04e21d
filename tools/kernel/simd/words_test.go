package simd

import (
	"encoding/binary"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
)

// Each word in the generated kernel is the instruction that its comment names.
func TestWordsDisassembleToTheirComments(t *testing.T) {
	t.Parallel()
	objdump, err := exec.LookPath("aarch64-linux-gnu-objdump")
	if err != nil && os.Getenv("CI") != "true" {
		t.Skip("needs aarch64-linux-gnu-objdump, from Debian's binutils-aarch64-linux-gnu")
	}
	require.NoError(t, err)
	assembly, err := os.ReadFile("../../../internal/search/sweep/beam/neon_arm64.s")
	require.NoError(t, err)

	var (
		code  []byte
		want  []string
		names = map[string]bool{}
	)
	for _, match := range regexp.MustCompile(`WORD \$(\w+) // ((\w+) .*)`).FindAllStringSubmatch(string(assembly), -1) {
		word, err := strconv.ParseUint(match[1], 0, 32)
		require.NoError(t, err)
		code, want, names[match[3]] = binary.LittleEndian.AppendUint32(code, uint32(word)), append(want, match[2]), true
	}
	require.Len(t, want, strings.Count(string(assembly), "WORD"))
	require.Equal(t, slices.Sorted(maps.Keys(opcodes)), slices.Sorted(maps.Keys(names)), "every opcode is in use, and so is checked")

	path := filepath.Join(t.TempDir(), "words")
	require.NoError(t, os.WriteFile(path, code, 0o600))
	listing, err := exec.CommandContext(t.Context(), objdump, "-D", "-b", "binary", "-m", "aarch64", path).Output()
	require.NoError(t, err)
	var got []string
	for _, match := range regexp.MustCompile(`:\t\w{8} \t(\S+)\t(.*)`).FindAllStringSubmatch(string(listing), -1) {
		got = append(got, match[1]+" "+strings.ReplaceAll(match[2], "#", ""))
	}
	require.Equal(t, want, got)
}
