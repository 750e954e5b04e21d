package cli

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/require"
)

func TestCasesAreListedInEachFormat(t *testing.T) {
	t.Parallel()
	s := idleService(t)
	id := s.submit(t, "name,a,b\nfirst,6 5 4,1 2 3\nsecond,1 2 3,4 5 6\n")
	s.ask(t, "-\n000\n", "import", id, "-", "--source", "red\x1b[31m")
	require.Regexp(t, `^CASE .* FOUND BY +NAME\n2 .* import +0 +"red\\x1b\[31m" +second\n$`, s.ask(t, "", "cases", id, "-q", "SEC"))
	require.Equal(t, s.ask(t, "", "cases", id, "--json"), s.ask(t, "", "cases", id, "--format", "json"))
	require.Regexp(t, `^number,name,cards,.*\n2,second,6,b,3,.*\n1,first,6,a,,.*\n$`, s.ask(t, "", "cases", id, "--format", "csv", "--sort", "best"))
	requireRefusal(t, s.try(t, "", "cases", id, "--format", "csv", "--limit", "1"), exitUsage, "--limit")

	for _, format := range []string{"text", "json", "csv"} {
		path := filepath.Join(t.TempDir(), "cases")
		require.Empty(t, s.ask(t, "", "cases", id, "--format", format, "-o", path))
		saved, err := os.ReadFile(path)
		require.NoError(t, err)
		require.Equal(t, s.ask(t, "", "cases", id, "--format", format), string(saved))
	}
}
