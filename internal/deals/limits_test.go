package deals_test

import (
	"fmt"
	"os"
	"runtime"
	"runtime/debug"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"warpath/internal/deals"
	"warpath/internal/fileset/filetest"
	"warpath/internal/job"
	"warpath/internal/war"
)

// flood is an endless input, with the limit that must stop it.
type flood struct {
	name, head, unit, want string
	long                   bool // it takes a hundred megabytes or so to reach the limit
}

func floods(t require.TestingT) []flood {
	large := generated(1, 1000, 1, 0)
	return []flood{
		{name: "one deck", unit: "12 ", want: "a line may have 16 MiB"},
		{name: "one number", unit: "0", want: "a line may have 16 MiB"},
		{name: "wide decks", unit: strings.Repeat("1 ", war.MaxCards+1) + "\n", want: "a case may have 32000 cards"},
		{name: "tiny lines", unit: "1\n2\n", want: "100000 cases"},
		{name: "one column", head: "Player 1:\n", unit: "1\n", want: "a case may have 32000 cards"},
		{name: "players", unit: "a:1\nb:2\n", want: "case 100001"},
		{name: "CSV rows", head: "a,b\n", unit: "1,2\n", want: "case 100001"},
		{name: "CSV cells", head: "a,b\n1,2", unit: strings.Repeat(",", 1<<20) + "\n", want: "16384 cells"},
		{name: "CSV quote", head: "a,b\n\"", unit: strings.Repeat("x", 99) + "\n", want: "a line may have 16 MiB"},
		{name: "JSON deck", head: "[[", unit: "1,", want: "so may a value in JSON"},
		{name: "JSON cases", head: "[", unit: "[[1],[2]],", want: "case 100001"},
		{name: "JSON string", head: `{"name":"`, unit: "x", want: "a line may have 16 MiB"},
		{name: "JSON space", head: "{", unit: " ", want: "16 MiB"},
		{name: "CSV cells behind a quote", head: "a,b\n1\",2", unit: strings.Repeat(",", 1<<20) + "\n", want: "16384 cells"},

		{name: "cards in lines", unit: writeSet(t, deals.Lines, large), want: "20000000 cards", long: true},
		{name: "cards in players", unit: writeSet(t, deals.Players, large), want: "20000000 cards", long: true},
		{name: "cards in JSON", unit: writeSet(t, deals.JSON, large), want: "20000000 cards", long: true},
		{name: "cards in short lines", unit: strings.Repeat("1 ", 41) + "\n", want: "20000000 cards", long: true},
		{name: "blank lines", unit: "\n", want: "50000000 lines", long: true},
		{name: "comments", unit: "#,\n", want: "128 MiB", long: true},
		{name: "JSON escapes", head: `{"name":"`, unit: `\"`, want: "16 MiB", long: true},
		{name: "gzip bomb", unit: filetest.Gzipped(strings.Repeat(strings.Repeat(" ", 1023)+"\n", 1024)), want: "128 MiB", long: true},
	}
}

func TestEndlessInputMeetsALimit(t *testing.T) {
	t.Parallel()
	for _, f := range floods(t) {
		t.Run(f.name, func(t *testing.T) {
			if f.long && os.Getenv("WARPATH_LONG") == "" {
				t.Skip("set WARPATH_LONG=1 to run it")
			}
			_, err := readFrom(filetest.Endless(f.head, f.unit), deals.Detect)
			require.ErrorIs(t, err, war.ErrTooLarge)
			require.ErrorContains(t, err, f.want)
		})
	}
}

func TestGzipIsLimitedAfterUnpacking(t *testing.T) {
	t.Parallel()
	mebibyte := filetest.Gzipped("#" + strings.Repeat("x", 1<<20-2) + "\n")
	_, err := read(filetest.Gzipped("1\n2\n")+strings.Repeat(mebibyte, deals.MaxBytes>>20), deals.Detect)
	require.ErrorIs(t, err, war.ErrTooLarge)
	require.ErrorContains(t, err, "128 MiB")
}

func TestLimitsAreInclusive(t *testing.T) {
	t.Parallel()
	for _, layout := range deals.Layouts() {
		_, err := read(writeSet(t, layout, generated(1, war.MaxCards, 1, 1)), deals.Detect)
		require.NoError(t, err, layout)
		_, err = read(writeSet(t, layout, generated(1, war.MaxCards+1, 1, 0)), deals.Detect)
		require.ErrorIs(t, err, war.ErrTooLarge, layout)
	}

	const smallCase = "2 1\n3\n"
	_, err := read(strings.Repeat(smallCase, war.MaxCases), deals.Detect)
	require.NoError(t, err)
	_, err = read(strings.Repeat(smallCase, war.MaxCases+1), deals.Detect)
	require.ErrorIs(t, err, war.ErrTooLarge)

	_, err = read("name,a,b\n"+strings.Repeat("é", job.MaxName)+",1,2\n", deals.Detect)
	require.NoError(t, err)
}

// BenchmarkFlood shows the time and the memory that it takes to refuse each flood.
func BenchmarkFlood(b *testing.B) {
	for _, f := range floods(b) {
		b.Run(f.name, func(b *testing.B) {
			debug.FreeOSMemory()
			var meter filetest.MemoryMeter
			for b.Loop() {
				meter.R = filetest.Endless(f.head, f.unit)
				_, err := readFrom(&meter, deals.Detect)
				require.ErrorIs(b, err, war.ErrTooLarge)
				meter.Measure()
			}
			b.ReportMetric(float64(meter.Peak>>20), "peak-MiB")
		})
	}
}

// BenchmarkRead reads the standard set, and ten times as many cases, in each layout.
func BenchmarkRead(b *testing.B) {
	for _, layout := range deals.Layouts() {
		for _, cases := range []int{1000, 10_000} {
			b.Run(fmt.Sprintf("%s/%d", layout, cases), func(b *testing.B) {
				text := writeSet(b, layout, generated(cases, 1000, 1, 0))
				runtime.GC()
				b.SetBytes(int64(len(text)))
				b.ReportAllocs()
				for b.Loop() {
					_, err := read(text, deals.Detect)
					require.NoError(b, err)
				}
			})
		}
	}
}
