package web_test

import (
	"fmt"
	"os"
	"path/filepath"
	"testing"
	"testing/fstest"

	"github.com/chromedp/chromedp"
	"github.com/stretchr/testify/require"
)

func TestSeveralFilesMakeOneJob(t *testing.T) {
	p := open(t, "", 0)
	p.visit("")
	two, ten := p.file("2.txt", "Finals\n6 5 4\n1 2 3\n"), p.file("10.txt", "2\n1\n")
	p.drop(two, p.file("time_limit.txt", "9 2\n5 9\n"))
	p.sees(formError, "time_limit.txt")

	p.drop(ten, two)
	p.sees(".reading", "2 cases of 2 to 6 cards, in the layout lines")
	p.sees(".reading", "A: 6 5 4\nB: 1 2 3")
	p.sees(".reading", "Skipped line 1 of 2.txt: “Finals”")
	require.Zero(t, p.jobCount())
	p.press("Start job")
	is(p, texts(".worst .name"), []string{"Case 1 2.txt", "Case 2 10.txt"})
}

func TestADroppedFolderMakesOneJob(t *testing.T) {
	p := open(t, "", 0)
	folder, files := t.TempDir(), fstest.MapFS{".hidden": {Data: []byte("no deal")}, "last.txt": {Data: []byte("2\n1\n")}}
	for n := range 120 { // a browser lists a folder 100 files at a time
		files[fmt.Sprintf("heats/%d.txt", n)] = &fstest.MapFile{Data: []byte("2\n1\n")}
	}
	require.NoError(t, os.CopyFS(folder, files))
	p.visit("")
	p.drop(folder)
	p.sees(".drop", "121 files")
	p.press("Start job")
	p.sees(".figures", "of 121")
	p.sees(".worst", "Case 3 heats/2.txt")
}

func TestPlayingCards(t *testing.T) {
	p := open(t, "", 0)
	p.visit("")
	p.drop(p.file("pack.txt", "AS 10d 2H\nAC KH 2S\n"))
	p.sees(formError, "set Suits, such as CDHS")
	p.fill("suits", "SHDC\t") // the error has unfolded it
	p.sees(".reading", "A: A♠ 10♦ 2♥\nB: A♣ K♥ 2♠")
	p.drop(p.file("pack.txt", "AC KH 2H\nAS 10d 2S\n"))
	p.sees(".reading", "A: A♣ K♥ 2♥")
	p.press("Start job")
	p.sees(heading, "suits SHDC")
	p.solve(p.job(), "100")
	p.press("Case 1")
	p.sees(".story", "Deck A takes A♠ with A♣, and puts A♠ under first")
	is(p, texts(".deck[data-kind=a] .rest .card"), []string{"K♥", "2♥", "A♠", "A♣"})
}

func TestAPackageMakesOneJobOrOneForEachFile(t *testing.T) {
	p := open(t, "", 0)
	folder := filepath.Join(t.TempDir(), "finals")
	require.NoError(t, os.CopyFS(folder, fstest.MapFS{
		"1.in":       {Data: []byte("2\n1\n3 4\n1 2\n")},
		"1.out":      {Data: []byte("1\n2\n")},
		"large/1.in": {Data: []byte("2\n1\n3 4\n1 2\n4 5 6\n1 2 3\n")},
		".hidden":    {Data: []byte("no deal")},
	}))
	p.visit("")
	p.drop(p.file("alone.txt", "2\n1\n"))
	p.sees(".reading", "1 case")
	is(p, all(".each")+"[0].hidden", true)

	p.drop(folder)
	p.sees(".reading", "1 file left out\n\n1.out")
	p.sees(".each", "Each file holds several cases")
	p.press("Start job")
	p.sees("h1", "finals")
	require.Equal(t, 5, p.job().Cases)

	p.press("Jobs")
	p.sees("h1", "Jobs")
	p.do(chromedp.SetUploadFiles(chromedp.CSS("[webkitdirectory]"), []string{folder}))
	p.sees(".drop", "finals/1.in, finals/1.out, finals/large/1.in")
	p.fill("each", " ")
	p.press("Start job")
	is(p, names, []string{"large/1.in", "1.in", "finals"})
	is(p, texts(".jobs .grow .about")+`.map((text) => text.match(/(\d) cases/)[1])`, []string{"3", "2", "5"})
	p.sees(".drop", "Drop a test set")
}
