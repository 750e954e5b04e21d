// Package filetest makes files for the tests of the readers.
package filetest

import (
	"archive/zip"
	"bytes"
	"compress/gzip"
	"errors"
	"io"
	"os"
	"path/filepath"
	"runtime/metrics"
	"strings"
	"testing"
	chars "unicode"
	"unicode/utf8"

	"github.com/stretchr/testify/require"
	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"
	"pgregory.net/rapid"

	"warpath/internal/fileset"
	"warpath/internal/textfile"
)

// Gzipped compresses a text.
func Gzipped(text string) string {
	var packed bytes.Buffer
	w, _ := gzip.NewWriterLevel(&packed, gzip.BestSpeed)
	if _, err := io.WriteString(w, text); errors.Join(err, w.Close()) != nil {
		panic("cannot write to memory")
	}
	return packed.String()
}

func encoded(e encoding.Encoding) func(string) string {
	return func(text string) string {
		wide, err := e.NewEncoder().String(strings.ReplaceAll(text, "\n", "\r\n"))
		if err != nil {
			panic(err)
		}
		return wide
	}
}

// Disguises are the changes to a file that change nothing.
var Disguises = map[string]func(string) string{
	"as it is":         func(text string) string { return text },
	"Notepad":          func(text string) string { return "\uFEFF" + strings.ReplaceAll(text, "\n", "\r\n") },
	"CR":               strings.NewReplacer("\n", "\r").Replace,
	"no last line end": func(text string) string { return strings.TrimSuffix(text, "\n") },
	"stray spaces":     func(text string) string { return " " + strings.ReplaceAll(text, "\n", "  \n ") },
	"comments":         func(text string) string { return "#top\n" + strings.ReplaceAll(text, "\n", "\n# 1 2 3\n") },
	"blank lines":      func(text string) string { return "\n \n" + text + "\n\n\t\n" },
	"title":            func(text string) string { return "Finals of 2026-03-01, round 2\n" + text },
	"sheet's title":    func(text string) string { return "\"Player 1 to win, 52 cards\",,\n,,\n" + text },
	"Latin-1 comment":  func(text string) string { return "# \xC9preuve\n" + text },
	"UTF-16LE":         encoded(unicode.UTF16(unicode.LittleEndian, unicode.UseBOM)),
	"UTF-16BE":         encoded(unicode.UTF16(unicode.BigEndian, unicode.UseBOM)),
	"dated title":      func(text string) string { return "Round 2 as played on 12/03/2026\n" + text },
	"gzip":             Gzipped,
	"gzip in parts":    func(text string) string { return Gzipped(text[:1]) + Gzipped(text[1:]) },
}

// Files makes files of "name=content", which are read as pipes are.
func Files(named ...string) []fileset.File {
	var list []fileset.File
	for _, file := range named {
		name, content, _ := strings.Cut(file, "=")
		list = append(list, fileset.File{Name: name, Open: func() (io.ReadCloser, error) { return io.NopCloser(strings.NewReader(content)), nil }})
	}
	return list
}

// Zipped makes a zip of files that are each "name=content".
func Zipped(t testing.TB, named ...string) string {
	var data bytes.Buffer
	archive := zip.NewWriter(&data)
	for _, file := range named {
		name, content, _ := strings.Cut(file, "=")
		w, err := archive.CreateHeader(&zip.FileHeader{Name: name, Method: zip.Deflate * uint16(min(len(content)/1000, 1))})
		require.NoError(t, err)
		_, err = io.WriteString(w, content)
		require.NoError(t, err)
	}
	require.NoError(t, archive.Close())
	return data.String()
}

// InFolder writes files of "name=content" into a new folder, and lists it.
func InFolder(t *testing.T, named ...string) []fileset.File {
	dir := filepath.Join(t.TempDir(), ".above")
	for _, file := range named {
		name, content, _ := strings.Cut(file, "=")
		require.NoError(t, os.MkdirAll(filepath.Dir(filepath.Join(dir, name)), 0o700))
		require.NoError(t, os.WriteFile(filepath.Join(dir, name), []byte(content), 0o600))
	}
	list, err := fileset.List(dir)
	require.NoError(t, err)
	return list
}

type repeater struct {
	rest, units string
}

func (r *repeater) Read(p []byte) (int, error) {
	if r.rest == "" {
		r.rest = r.units
	}
	n := copy(p, r.rest)
	r.rest = r.rest[n:]
	return n, nil
}

// Endless reads as a head, and then a unit over and over.
func Endless(head, unit string) io.Reader {
	return &repeater{rest: head, units: strings.Repeat(unit, 1+(1<<16)/len(unit))}
}

// MemoryMeter notes the most memory that the process has held at any read.
type MemoryMeter struct {
	R    io.Reader
	Peak uint64
}

func (m *MemoryMeter) Read(p []byte) (int, error) {
	m.Measure()
	return m.R.Read(p)
}

// Measure notes the memory that the process holds now.
func (m *MemoryMeter) Measure() {
	s := []metrics.Sample{{Name: "/memory/classes/total:bytes"}, {Name: "/memory/classes/heap/released:bytes"}}
	metrics.Read(s)
	m.Peak = max(m.Peak, s[0].Value.Uint64()-s[1].Value.Uint64())
}

// RequireClearError checks that an error is about the content, and is fit to be shown.
func RequireClearError(t *testing.T, err error) {
	require.ErrorAs(t, err, new(*textfile.Error))
	require.True(t, utf8.ValidString(err.Error()))
	require.False(t, strings.ContainsFunc(err.Error(), chars.IsControl), "%q", err)
	require.Less(t, len(err.Error()), 1000)
}

// Names are rich in the characters that mean something to CSV, JSON and spreadsheets.
var Names = rapid.StringOfN(rapid.RuneFrom([]rune("=+-@'\"\\#,;| \t\r\n\x1B\u009B\u00A0\uFEFF\uFFFDab1é😀")), 0, 6, -1)
