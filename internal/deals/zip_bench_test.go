package deals_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"warpath/internal/deals"
	"warpath/internal/fileset/filetest"
	"warpath/internal/job"
	"warpath/internal/war"
)

// BenchmarkReadZip reads a zip with a file for each of 10,000 deals of 1,000 cards.
func BenchmarkReadZip(b *testing.B) {
	var named []string
	for deal := range (war.Recipe{Cases: 10_000, Cards: 1000, Seed: 1}).Deals() {
		var text strings.Builder
		require.NoError(b, deals.NewWriter(&text, deals.Lines, 1).WriteAll([]job.NamedDeal{{Deal: deal}}))
		named = append(named, fmt.Sprintf("%04d.txt=%s", len(named)+1, &text))
	}
	files := filetest.Files("=" + filetest.Zipped(b, named...))
	for b.Loop() {
		_, err := deals.Read(files, deals.Detect, job.Options{})
		require.NoError(b, err)
	}
}
