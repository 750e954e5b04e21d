package deals_test

import (
	"io"
	"strings"
	"testing"
	"testing/iotest"

	"github.com/stretchr/testify/require"

	"warpath/internal/deals"
	"warpath/internal/fileset/filetest"
	"warpath/internal/textfile"
)

func TestDamagedSyntaxIsMalformed(t *testing.T) {
	t.Parallel()
	const whole = `{"name": "a\"b", "reuse": true, "cases": [{"a": [10, 2], "b": [3], "name": null}, [[1], [2]]]}`
	for cut := 1; cut < len(whole); cut++ {
		_, err := read(whole[:cut], deals.Detect)
		require.ErrorIs(t, err, textfile.ErrMalformed, whole[:cut])
		require.ErrorContains(t, err, "the JSON ends early", whole[:cut])
	}
	packed := filetest.Gzipped("1 2\n3 4\n")
	for cut := 2; cut < len(packed); cut++ {
		_, err := read(packed[:cut], deals.Detect)
		require.ErrorIs(t, err, textfile.ErrMalformed, cut)
	}
	for _, text := range []string{`[[1,],[2]]`, `[[1 2],[3]]`, `{a: [1]}`, `{"a" [1]}`, `[[1],[2]] x`, `{"name": "\q"}`, `{"name": nil}`, strings.Repeat("[", 100_000)} {
		_, err := read(text, deals.Detect)
		require.ErrorIs(t, err, textfile.ErrMalformed, text)
	}
}

func TestAFailedReadIsNeverTakenForTheEnd(t *testing.T) {
	t.Parallel()
	for _, text := range []string{
		"1 2\n3 45", "a,b\n\"1\n2\",3", "A: 1\nB: 23", `{"name": "x", "a": [1], "b": [2]}`,
		filetest.Gzipped("1 2\n3 4\n"), filetest.Disguises["UTF-16LE"]("1 2\n3 4\n"),
	} {
		for cut := range len(text) + 1 {
			broken := io.MultiReader(strings.NewReader(text[:cut]), iotest.ErrReader(io.ErrUnexpectedEOF))
			_, err := readFrom(broken, deals.Detect)
			require.ErrorAs(t, err, new(*textfile.ReadError), "%q", text[:cut])
			require.ErrorIs(t, err, io.ErrUnexpectedEOF)
			require.NotErrorAs(t, err, new(*textfile.Error))
		}
	}
}
