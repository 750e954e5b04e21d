package solutions_test

import (
	"encoding/json"
	"errors"
	"io"
	"runtime/debug"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"warpath/internal/fileset/filetest"
	"warpath/internal/job"
	"warpath/internal/solutions"
	"warpath/internal/textfile"
	"warpath/internal/war"
)

func FuzzReadSolutions(f *testing.F) {
	for _, s := range slices.Concat(solutionSamples, solutionRefusals) {
		f.Add(s.text)
	}
	f.Add(filetest.Gzipped(solutionSamples[0].text))

	f.Fuzz(func(t *testing.T, text string) {
		list := []job.Solution{{Number: 1}, {Number: 2}, {Number: 3}}
		seen := map[int]bool{}
		var last error
		for s, err := range readNamed(strings.NewReader(text), []string{"x", "y", "z"}) {
			require.NoError(t, last, "nothing follows an error in the file as a whole")
			if err != nil {
				filetest.RequireClearError(t, err)
			}
			if s.Number == 0 {
				require.Error(t, err)
				last = err
				continue
			}
			require.False(t, seen[s.Number])
			require.Equal(t, err == nil, s.Moves.Len() > 0)
			seen[s.Number], list[s.Number-1] = true, s
		}
		if json.Valid([]byte(text)) {
			require.False(t, errors.Is(last, textfile.ErrMalformed), "valid JSON was called malformed: %v", last)
		}
		requireSolutionsRoundTrip(t, list)
	})
}

// BenchmarkLargestImport streams text solutions of almost 1 GiB.
func BenchmarkLargestImport(b *testing.B) {
	const length = 1 << 14
	const cases = solutions.MaxBytes / (length + 1)
	b.SetBytes(cases * (length + 1))
	debug.FreeOSMemory()
	var meter filetest.MemoryMeter
	for b.Loop() {
		meter.R = io.LimitReader(filetest.Endless("", strings.Repeat("01", length/2)+"\n"), cases*(length+1))
		for _, err := range solutionsIn(&meter, cases) {
			require.NoError(b, err)
		}
	}
	b.ReportMetric(float64(meter.Peak>>20), "peak-MiB")
}

// BenchmarkSolutions writes and reads solutions the size of the standard set's.
func BenchmarkSolutions(b *testing.B) {
	list := make([]job.Solution, 1000)
	for i := range list {
		list[i] = job.Solution{Number: i + 1, Moves: war.NewMoves(3000)}
	}
	for _, format := range solutions.Formats() {
		b.Run("write/"+string(format), func(b *testing.B) {
			for b.Loop() {
				writeSolutions(b, format, list)
			}
		})
		b.Run("read/"+string(format), func(b *testing.B) {
			text := writeSolutions(b, format, list)
			for b.Loop() {
				for _, err := range solutionsIn(strings.NewReader(text), len(list)) {
					require.NoError(b, err)
				}
			}
		})
	}
}

func TestTheLimitOnRoundsIsInclusive(t *testing.T) {
	t.Parallel()
	longest := "-\n-\n" + strings.Repeat("1", war.MaxRounds)
	_, err := readSolutions(strings.NewReader(longest))
	require.NoError(t, err)
	_, err = readSolutions(strings.NewReader(longest + "1"))
	require.ErrorIs(t, err, war.ErrTooLarge)
}
