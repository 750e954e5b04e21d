package deals_test

import (
	"fmt"
	"path/filepath"
	"strings"
	"testing"
	"unicode"
	"unicode/utf8"

	"github.com/stretchr/testify/require"

	"warpath/internal/deals"
	"warpath/internal/fileset"
	"warpath/internal/fileset/filetest"
	"warpath/internal/job"
	"warpath/internal/solutions"
	"warpath/internal/textfile"
	"warpath/internal/war"
)

// FuzzZip reads any bytes as a zip. Few changes to a zip leave its checksums right,
// so it also reads a sound zip of two files with any names and content.
func FuzzZip(f *testing.F) {
	f.Add(filetest.Zipped(f, "t/=", "t/10.txt="+twoRounds, "t/2.csv=a,b\n2,1\n"), "../up.txt", `c:\2.txt`, "Title\n"+oneRound+twoRounds)
	f.Add(filetest.Zipped(f, "1="+strings.Repeat(twoRounds, 200)), "a/.b/c", "1#1", "0\n1\n")
	f.Add(filetest.Zipped(f), "1", "\xE9", `{"a": ["AS"], "b": ["2C"], "suits": "CDHS"}`)

	f.Fuzz(func(t *testing.T, data, first, second, content string) {
		if strings.Contains(strings.ToLower(data+content), "generate") {
			t.Skip("a few bytes can ask for millions of cards")
		}
		requireSound(t, filetest.Files("t.zip=PK\x03\x04"+strings.TrimPrefix(data, "PK\x03\x04")))
		if names := first + "/" + second; !strings.Contains(names, "=") && len(names) < 1000 && !strings.Contains(names+"/", "//") {
			requireSound(t, filetest.Files("="+filetest.Zipped(t, first+"="+content, second+"="+twoRounds)))
		}
	})
}

func requireSound(t *testing.T, list []fileset.File) {
	requireClear := func(err error) {
		require.ErrorAs(t, err, new(*textfile.Error))
		require.True(t, utf8.ValidString(err.Error()) && !strings.ContainsFunc(err.Error(), unicode.IsControl), "%q", err)
	}
	for _, err := range solutions.Read(list, []job.NamedDeal{{Name: "1#1", File: "1"}, {Name: "1#2", File: "1"}, {Name: "2", File: "2"}}) {
		if err != nil {
			requireClear(err)
		}
	}
	set, err := readFiles(list)
	if err != nil {
		requireClear(err)
		return
	}
	for _, c := range set.Cases {
		require.NoError(t, c.Deal.Validate())
		require.NoError(t, job.ValidateName(c.Name))
		require.True(t, filepath.IsLocal(c.Name), "%q", c.Name)
	}
}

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
