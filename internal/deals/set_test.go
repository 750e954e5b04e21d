package deals_test

import (
	"archive/zip"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"testing"
	"testing/iotest"

	"github.com/stretchr/testify/require"

	"warpath/internal/deals"
	"warpath/internal/fileset"
	"warpath/internal/fileset/filetest"
	"warpath/internal/job"
	"warpath/internal/textfile"
	"warpath/internal/war"
)

// In these deals deck A takes every round, so any moves of the right length solve them.
const (
	oneRound    = "2\n1\n"
	twoRounds   = "4 3\n1 2\n"
	threeRounds = "6 5 4\n1 2 3\n"
)

func readFiles(list []fileset.File) (deals.Set, error) {
	return deals.Read(list, deals.Detect, job.Options{})
}

func TestFilesAFolderAndAZipMakeTheSameSet(t *testing.T) {
	t.Parallel()
	named := []string{
		"t/10.txt=Finals\n" + threeRounds, "t/2.txt=" + oneRound + twoRounds, "t/more/1.csv=name,a,b\nx,4 3,1 2\n", "t/.DS_Store=\x00",
	}
	folder := filetest.InFolder(t, append(named, "t/.git/config=[core]")...)
	for way, list := range map[string][]fileset.File{
		"files":  filetest.Files(named...),
		"folder": folder,
		"zip":    filetest.Files("tests.zip=" + filetest.Zipped(t, append(named, "t/=", "__MACOSX/t/._2.txt=\x00")...)),
	} {
		set, err := readFiles(list)
		require.NoError(t, err, way)
		require.Equal(t, []string{"2.txt#1", "2.txt#2", "10.txt", "more/1.csv"}, names(set), way)
		require.Equal(t, war.Deal{A: []war.Card{6, 5, 4}, B: []war.Card{1, 2, 3}}, set.Cases[2].Deal, way)
		require.Equal(t, []deals.Layout{deals.Lines, deals.CSV}, set.Layouts, way)
		require.Equal(t, []deals.Part{{"2.txt", 0, 2}, {"10.txt", 2, 1}, {"more/1.csv", 3, 1}}, deals.Parts(set.Cases), way)
		require.Len(t, set.Skipped, 1, way)
		require.Regexp(t, `t/10.txt 1 Finals}$`, fmt.Sprint(set.Skipped[0]), way)
	}
}

func TestNames(t *testing.T) {
	t.Parallel()
	for want, list := range map[string][]fileset.File{
		"":                  filetest.Files("deals.txt=" + oneRound),
		"x":                 filetest.Files("deals.csv=name,a,b\nx,2,1\n"),
		"only.txt":          filetest.InFolder(t, "only.txt="+oneRound),
		"a/1 b/1":           filetest.Files("in/b/1="+oneRound, "in/a/1="+oneRound),
		"a01 a1 a9 a010 b":  filetest.Files("b="+oneRound, "a010="+oneRound, "a9="+oneRound, "a1="+oneRound, "a01="+oneRound),
		"%E8.txt %E9.txt":   filetest.Files("\xE9.txt="+oneRound, "\xE8.txt="+oneRound),
		"etc/root up w/dos": filetest.Files("=" + filetest.Zipped(t, "../../up="+oneRound, "/etc/root="+oneRound, `w\dos=`+oneRound)),
		"1.txt more.zip/2":  filetest.Files("1.txt="+oneRound, "more.zip="+filetest.Zipped(t, "2="+oneRound)),
	} {
		set, err := readFiles(list)
		require.NoError(t, err, want)
		require.Equal(t, want, strings.Join(names(set), " "))
	}
}

func TestRefusalsNameTheFileAndTheCause(t *testing.T) {
	t.Parallel()
	whole := filetest.Zipped(t, "1.txt="+twoRounds)
	for want, list := range map[string][]fileset.File{
		"2.txt: line 2, case 1: card 1 appears twice": filetest.Files("1.txt="+oneRound, "2.txt=1 2\n1\n"),
		"t.zip/2.txt: no deals found":                 filetest.Files("t.zip=" + filetest.Zipped(t, "1.txt="+oneRound, "2.txt=")),
		`"\x1b[2J": no deals found`:                   filetest.Files("=" + filetest.Zipped(t, "\x1b[2J=")),
		"in.zip: line 1, case 1: this is not text":    filetest.Files("=" + filetest.Zipped(t, "in.zip="+whole)),
		"t.zip: malformed zip":                        filetest.Files("t.zip=" + whole[:len(whole)-5]),
		"t.zip/1.txt: malformed zip":                  filetest.Files("t.zip=" + strings.Replace(whole, "4 3", "3 4", 1)),
		"t.xlsx: this is an Excel workbook":           filetest.Files("t.xlsx=" + filetest.Zipped(t, "[Content_Types].xml=<a/>")),
		"there are no files":                          filetest.Files("=" + filetest.Zipped(t)),
		"1: this name comes twice":                    filetest.Files("1="+oneRound, "1="+oneRound),
		"name has 201 characters":                     filetest.Files("1="+oneRound, strings.Repeat("x", 201)+"="+oneRound),
		"2: target is an option of the whole job":     filetest.Files("1="+oneRound, `2={"a": [1], "b": [2], "target": 5}`),
		"2: its suits are not those":                  filetest.Files("1="+oneRound, `2={"a": ["AS"], "b": ["2S"], "suits": "CDHS"}`),
		`unknown option "timelimit"`:                  filetest.Files(`={"cases": [[[1], [2]]], "timelimit": "1s"}`),
		`time_limit is "5"`:                           filetest.Files(`={"cases": [[[1], [2]]], "time_limit": 5}`),
		"split is 0":                                  filetest.Files(`={"generate": {"split": 0}}`),
		"cases is 0":                                  filetest.Files(`={"generate": {"cases": 0}}`),
		`cards is "2.5"`:                              filetest.Files(`={"generate": {"cards": 2.5}}`),
		`seed is "-1"`:                                filetest.Files(`={"generate": {"seed": -1}}`),
		`unknown field "decks"`:                       filetest.Files(`={"generate": {"decks": 2}}`),
		"takes no suits":                              filetest.Files(`={"generate": {"cases": 1}, "suits": "CDHS"}`),
	} {
		_, err := readFiles(list)
		require.ErrorContains(t, err, want)
		require.ErrorAs(t, err, new(*textfile.Error), want)
		require.Equal(t, strings.Contains(want, "malformed"), errors.Is(err, textfile.ErrMalformed), want)
	}
}

func TestAFailedReadIsNoFaultOfTheContent(t *testing.T) {
	t.Parallel()
	for _, start := range []string{"", "1 2\n3", filetest.Zipped(t, "1="+oneRound)} {
		broken := io.MultiReader(strings.NewReader(start), iotest.ErrReader(io.ErrClosedPipe))
		_, err := readFiles([]fileset.File{{Open: func() (io.ReadCloser, error) { return io.NopCloser(broken), nil }}})
		require.ErrorIs(t, err, io.ErrClosedPipe)
		require.NotErrorAs(t, err, new(*textfile.Error))
	}
}

func TestJSONGivesTheOptionsThatWereNotGivenAndARecipe(t *testing.T) {
	t.Parallel()
	set, err := deals.Read(filetest.Files(`={"name": "cup", "strategy": "unheard of", "time_limit": "1m", "target": 7,
		"generate": {"cases": 2, "cards": 5, "seed": 18446744073709551615, "split": 1}}`), deals.Detect, job.Options{Strategy: "exact"})
	require.NoError(t, err)
	require.Equal(t, "cup exact 1m0s 7", fmt.Sprint(set.Options.Name, " ", set.Options.Strategy, " ", set.Options.TimeLimit, set.Options.Target))
	require.Equal(t, slices.Collect(war.Recipe{Cases: 2, Cards: 5, Seed: 1<<64 - 1, Split: 1}.Deals()), set.Deals())
}

func TestLimitsHoldForTheSum(t *testing.T) {
	t.Parallel()
	many := func(count int, content string) []string {
		named := make([]string, count)
		for i := range named {
			named[i] = fmt.Sprint(i, "=", content)
		}
		return named
	}
	longNames := many(200, oneRound)
	for i := range longNames {
		longNames[i] = strings.Repeat("x", 50_000) + longNames[i]
	}
	padding := strings.Repeat("#"+strings.Repeat(" ", 1<<20)+"\n", 16)
	for _, c := range []struct {
		want string
		list []fileset.File
	}{
		{"100000 cases", filetest.Files(many(2, strings.Repeat(oneRound, war.MaxCases/2+1))...)},
		{"20000000 cards", filetest.Files("1="+oneRound, `2={"generate": {"cases": 20000}}`)},
		{"20000000 cards", filetest.Files(`={"generate": {"cases": 1000, "cards": 32000}}`)},
		{"128 MiB", filetest.Files(many(8, padding+oneRound)...)},
		{"20000 files", filetest.Files("=" + filetest.Zipped(t, many(fileset.MaxFiles+1, oneRound)...))},
		{"a zip's list of them 8 MiB", filetest.Files("=" + filetest.Zipped(t, longNames...))},
	} {
		_, err := readFiles(c.list)
		require.ErrorIs(t, err, war.ErrTooLarge, c.want)
		require.ErrorContains(t, err, c.want)
	}
}

func TestAZipIsRefusedForWhatItsDirectorySays(t *testing.T) {
	t.Parallel()
	for want, header := range map[string]zip.FileHeader{
		"take more room than it has": {CompressedSize64: 120}, // each alone would fit
		"has a password":             {Flags: 1},
		"other than deflate":         {Method: 12},
	} {
		var data strings.Builder
		archive := zip.NewWriter(&data)
		for _, name := range []string{"1", "2"} {
			entry := header
			entry.Name = name
			_, err := archive.CreateRaw(&entry)
			require.NoError(t, err)
		}
		require.NoError(t, archive.Close())
		_, err := readFiles(filetest.Files("=" + data.String()))
		require.ErrorContains(t, err, want)
	}
}

func names(set deals.Set) (names []string) {
	for _, c := range set.Cases {
		names = append(names, c.Name)
	}
	return names
}
