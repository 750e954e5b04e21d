package web_test

import (
	"fmt"
	"io"
	"slices"
	"strings"
	"testing"

	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/text/language"
	"golang.org/x/text/message"

	"warpath/api"
	"warpath/internal/job"
)

const (
	worstFigure = ".figure[data-kind=worst] .value"
	heading     = ".heading"
)

// A job's whole life, by the keyboard alone.
func TestJob(t *testing.T) {
	p := open(t, "", 1)
	p.visit("")
	p.sees("main", "No jobs yet")
	is(p, all(".brand img")+".map((icon) => icon.naturalWidth > 0)", []bool{true})
	until(p, texts("[name=strategy] option"), func(c *assert.CollectT, offered []string) {
		assert.ElementsMatch(c, append(slices.Clone(job.Strategies()), "default"), offered)
	})

	p.do(chromedp.Focus(chromedp.CSS("[value=file]")), chromedp.KeyEvent(kb.ArrowRight))
	p.fill("cases", "40")
	p.fill("cards", "2000") // so that the worst has a thousands separator however far the search gets
	p.fill("name", "finals")
	p.fill("time_limit", "soon")
	p.press("Start job")
	p.sees("form .error", `Time limit is "soon"`)
	p.fill("time_limit", "1h")
	p.press("Start job")
	p.sees(heading, "time limit 1h ·")
	is(p, "document.activeElement.textContent", "finals")
	p.sees(".figures", "40 of 40")
	p.sees(heading, "Running")

	p.press("Stop")
	p.sees(heading, "Stopped")
	is(p, "document.activeElement.textContent", "Resume")
	job := p.job()
	require.Equal(t, api.StateStopped, job.State)
	is(p, texts(worstFigure), []string{message.NewPrinter(language.English).Sprint(*job.Worst)})
	p.sees(".worst tbody tr:first-child a", fmt.Sprint("Case ", *job.WorstCase))
	p.do(chromedp.WaitReady(chromedp.CSS(fmt.Sprintf(`.progress svg[aria-label*=" to %d rounds"]`, *job.Worst))))
	is(p, texts(".histogram .bar title")+".reduce((sum, text) => sum + Number(text.match(/: (\\d+)/)[1]), 0)", 40)

	p.press("Download")
	p.fill("zero", "The losing")
	want, err := p.client.Solutions(t.Context(), job.ID, api.SolutionOptions{Zero: api.ZeroLow})
	require.NoError(t, err)
	defer want.Close()
	solutions, err := io.ReadAll(want)
	require.NoError(t, err)
	require.Equal(t, string(solutions), p.download("finals-solutions.txt"))

	p.press("Resume")
	p.fill("time_limit", "")
	p.fill("target", "5")
	p.press("Resume")
	p.sees(heading, "target 5 ·")
	require.Nil(t, p.job().TimeLimit)

	p.press("Jobs")
	p.press("Delete finals")
	p.press("Cancel")
	p.press("finals")
	p.press("Delete")
	p.sees("dialog", "40 cases")
	p.press("Delete")
	p.sees("main", "No jobs yet")

	p.visit("#/jobs/" + job.ID)
	p.sees("h1", "Not found")
}

// With no workers, each change of the job is the test's own.
func TestFileAndLiveUpdates(t *testing.T) {
	p := open(t, "", 0)
	p.visit("")
	p.press("Start job")
	p.sees("form .error", "Choose a file")

	p.do(chromedp.SetUploadFiles(chromedp.CSS(".drop input"), []string{p.file("bad.txt", "9 2\n5 9\n")}))
	p.press("Start job")
	p.sees("form .error", "card 9")

	const deals = "6 5 4\n1 2 3\n2\n1\n"
	p.drop(p.file("two deals.txt", deals))
	p.sees(".drop", "two deals.txt")
	p.press("Start job")
	p.sees("h1", "two deals.txt")
	p.sees(".progress", "Waiting for a worker")
	p.sees(".histogram", "No solutions yet")
	job := p.job()

	p.press("Download")
	p.press("Download")
	p.sees("dialog .error", "no solution yet")
	p.choose("file", "deals.txt")
	require.Equal(t, deals, p.download("two-deals-deals.txt"))

	p.solve(job, "000\n-\n")
	p.sees(".figures", "1 of 2")

	p.server.Kill()
	p.sees("#notice", "does not answer")
	p.sees(".figures", "1 of 2")
	p.restart()
	is(p, outages, 0)

	p.press("Case 2")
	p.sees("main", "Not solved yet")
	p.solve(job, "-\n1\n")
	p.sees(".story", "Deck A takes 1 with 2, and puts 1 under first (move 1). Deck A has won.")

	p.press("Jobs")
	p.sees(".jobs", "two deals.txt") // the view being left has a link of that name too
	p.press("two deals.txt")
	is(p, texts(worstFigure), []string{"3"})
	require.NoError(t, p.client.Delete(t.Context(), job.ID))
	p.sees("h1", "Not found")
}

func TestTokenAndPaging(t *testing.T) {
	const token = "the-right-token-for-this-server"
	p := open(t, token, 0)
	for i := range 21 {
		p.tiny(fmt.Sprint("set ", i))
	}
	p.visit("")
	p.fill("token", "wrong\r")
	p.sees("dialog", "did not accept")
	p.fill("token", token+"\r")
	is(p, all(".jobs .name")+".length", 20)

	p.press("Next")
	is(p, texts(".jobs .name"), []string{"set 0"})
	p.press("Download set 0")
	p.choose("file", "deals.txt")
	require.Equal(t, "1\n2\n", p.download("set-0-deals.txt"))
	p.press("Delete set 0")
	p.press("Delete")
	is(p, all(".jobs .name")+".length", 20)

	p.do(chromedp.Reload())
	p.press("Stop set 20")
	p.sees(".jobs tbody tr:first-child", "Stopped")
}

// Names of the greatest length, full of markup, on the narrowest screen.
func TestNamesOnAPhone(t *testing.T) {
	p := open(t, "", 1)
	name := `<img src=x><b>"&amp;</b>`
	name += strings.Repeat("W", 200-len(name))
	job := p.submit(api.TestSet{Name: name, Cases: []api.Deal{{Name: name, A: []int32{2147483647, 2, 2147483640, 3, 1}, B: []int32{5, 2147483646, 4, 7, 10}}}})
	p.do(chromedp.EmulateViewport(320, 640)) // a mobile one would zoom out to fit

	for fragment, selector := range map[string]string{
		"":                              ".jobs .name",
		"#/jobs/" + job.ID:              "main:has(.progress svg) .worst .name",
		"#/jobs/" + job.ID + "/cases":   ".listing .name",
		"#/jobs/" + job.ID + "/cases/1": "main:has(.decks svg) h1",
	} {
		p.visit(fragment)
		p.sees(selector, name)
		is(p, all(selector)+".every((e) => e.scrollWidth <= e.clientWidth)", true) // so names that differ only at the end can be told apart
		is(p, all("main img, main b")+".length", 0)
		is(p, "document.documentElement.scrollWidth <= document.documentElement.clientWidth", true)
	}
}

func TestLightAndDark(t *testing.T) {
	p := open(t, "", 0)
	const dark = "Number(getComputedStyle(document.body).backgroundColor.match(/\\d+/)) < 128"
	prefer := func(scheme string) {
		call(p, emulation.SetEmulatedMedia, emulation.SetEmulatedMediaParams{
			Features: []*emulation.MediaFeature{{Name: "prefers-color-scheme", Value: scheme}},
		})
	}
	p.visit("#/nowhere")
	p.sees("h1", "Not found")
	prefer("light")
	is(p, dark, false)
	prefer("dark")
	is(p, dark, true)
	p.press("Switch between light and dark")
	is(p, dark, false)
	p.do(chromedp.Reload())
	is(p, dark, false)
}

func TestDownloadsKeepNames(t *testing.T) {
	p := open(t, "", 0)
	job := p.submit(api.TestSet{Name: "हिन्दी 決勝/v1.2", Cases: []api.Deal{{Name: "первая", A: []int32{1}, B: []int32{2}}}})
	p.visit("#/jobs/" + job.ID)
	for _, file := range []string{"deals.csv", "deals.json", "solutions.csv", "solutions.json"} {
		p.press("Download")
		p.choose("file", file)
		require.Contains(t, p.download("हिन्दी-決勝-v1.2-"+file), "первая")
	}
}
