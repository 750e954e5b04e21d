//go:build linux

package cli

import (
	"archive/zip"
	"bytes"
	"fmt"
	"io"
	"iter"
	"strings"
	"sync"
	"testing"

	"github.com/stretchr/testify/require"

	"warpath/api"
	"warpath/internal/deals"
	"warpath/internal/fileset"
	"warpath/internal/war"
)

// zipWith makes a zip of files, given as their names and contents.
func zipWith(b *testing.B, method uint16, files iter.Seq2[string, string]) []byte {
	var data bytes.Buffer
	archive := zip.NewWriter(&data)
	for name, content := range files {
		w, err := archive.CreateHeader(&zip.FileHeader{Name: name, Method: method})
		require.NoError(b, err)
		_, err = io.WriteString(w, content)
		require.NoError(b, err)
	}
	require.NoError(b, archive.Close())
	return data.Bytes()
}

func numberedFiles(count int, content func(i int) string) iter.Seq2[string, string] {
	return func(yield func(string, string) bool) {
		for i := range count {
			if !yield(fmt.Sprintf("%04d.txt", i+1), content(i)) {
				return
			}
		}
	}
}

// zipOfDeals has a file for each deal of 1,000 cards.
func zipOfDeals(b *testing.B, cases int) []byte {
	lines := strings.SplitAfter(string(testSetText(b, war.Recipe{Cases: cases, Cards: 1000, Seed: 1}, deals.Lines)), "\n")
	return zipWith(b, zip.Deflate, numberedFiles(cases, func(i int) string { return lines[2*i] + lines[2*i+1] }))
}

// BenchmarkServeAcceptForms is BenchmarkServeAccept for JSON, and for a zip with a file for each case.
func BenchmarkServeAcceptForms(b *testing.B) {
	site := newBenchSite(b)
	for _, form := range []string{"json", "zip"} {
		for _, cases := range benchCases {
			b.Run(fmt.Sprint(form, "/cases=", cases), func(b *testing.B) {
				s, body := site.serve(b, 0), testSetText(b, war.Recipe{Cases: cases, Cards: 1000, Seed: 1}, deals.JSON)
				if form == "zip" {
					body = zipOfDeals(b, cases)
				}
				for b.Loop() {
					_, err := s.Submit(b.Context(), bytes.NewReader(body), api.SubmitOptions{})
					require.NoError(b, err)
				}
				s.reportPeak(b)
			})
		}
	}
}

// BenchmarkServeFilesAtTheLimits is BenchmarkServeAtTheLimits for zips, CSV and solutions by name.
func BenchmarkServeFilesAtTheLimits(b *testing.B) {
	site := newBenchSite(b)
	zipOf := func(method uint16, count int, content string) func() []byte {
		return func() []byte { return zipWith(b, method, numberedFiles(count, func(int) string { return content })) }
	}
	text := func(parts ...string) func() []byte { return func() []byte { return []byte(strings.Join(parts, "")) } }
	const submit, put, named = "POST /v1/jobs", "PUT /v1/jobs/ID/solutions", 100
	longest := strings.Repeat("0", war.MaxRounds)
	byName := func(start, row string) func() []byte {
		return func() []byte {
			rows := []byte(start)
			for i := range named {
				rows = fmt.Appendf(rows, row, named-i, longest)
			}
			return rows
		}
	}
	for _, c := range []struct {
		name, route string
		body        func() []byte
		status      int
	}{
		{"largest zip", submit, func() []byte { return zipOfDeals(b, fileset.MaxFiles) }, 201},
		{"zip bomb", submit, zipOf(zip.Deflate, 200, strings.Repeat("# comment\n", 100_000)+"2\n1\n"), 413},
		{"a million files", submit, zipOf(zip.Store, 1_000_000, ""), 413},
		{"endless CSV row", submit, text("a,b\n", strings.Repeat(",", 15<<20), "1\n"), 413},
		{"endless CSV cell", submit, text("a,b\n\"", strings.Repeat("1\n", 60<<20)), 413},
		{"CSV by name", put, byName("name,moves\n", "%04d.txt,%s\n"), 413},
		{"JSON by name", put, byName("", `{"name": "%04d.txt", "moves": "%s"}`), 413},
		{"longest CSV rows", put, text("number,moves\n1,\"", strings.Repeat("0,  ", war.MaxRounds), "\"\n"), 422},
	} {
		b.Run(c.name, func(b *testing.B) {
			s, body := site.serve(b, 0), c.body()
			j, err := s.Submit(b.Context(), bytes.NewReader(zipOfDeals(b, named)), api.SubmitOptions{})
			require.NoError(b, err)
			method, path, _ := strings.Cut(strings.Replace(c.route, "ID", j.ID, 1), " ")
			for b.Loop() {
				var copies sync.WaitGroup
				for range 8 {
					copies.Go(func() { s.expect(b, method, path, body, c.status) })
				}
				copies.Wait()
			}
			s.reportPeak(b)
		})
	}
}
