package web_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"warpath/api"
)

var names = texts(".listing .name")

func (p *page) state(job api.Job) api.State {
	p.t.Helper()
	job, err := p.client.Job(p.t.Context(), job.ID)
	require.NoError(p.t, err)
	return job.State
}

func (p *page) back() {
	p.t.Helper()
	is(p, "history.back() ?? true", true)
}

func TestThePointerKeepsItsAim(t *testing.T) {
	p := open(t, "", 0)
	aimed := p.tiny("aimed")
	p.visit("")
	at := p.middle(controls("Stop aimed"))
	p.do(chromedp.MouseEvent("mouseMoved", at.X, at.Y))
	newer := p.tiny("newer")
	is(p, controls("Show changes")+"[0].hidden", false)

	// The halves of a double click, with time between them for Stop to become Resume.
	p.do(chromedp.MouseClickXY(at.X, at.Y))
	is(p, controls("Resume aimed")+".length", 1)
	p.do(chromedp.MouseClickXY(at.X, at.Y, chromedp.ClickCount(2)))
	require.Zero(t, value[int](p, all("dialog")+".length"))
	require.Equal(t, api.StateStopped, p.state(aimed))
	require.Equal(t, api.StateRunning, p.state(newer))

	p.do(chromedp.MouseEvent("mouseMoved", 1, 1))
	is(p, names, []string{"newer", "aimed"})
}

func TestATapJustAfterTheRowsMovedIsIgnored(t *testing.T) {
	p := open(t, "", 0)
	p.tiny("aimed")
	p.visit("")
	is(p, names, []string{"aimed"})
	// The tap is made by the page itself, since only there can it be timed.
	is(p, `new MutationObserver((_, observer) => {
		const button = document.querySelector('[aria-label="Delete newer"]');
		if (!button) return;
		observer.disconnect();
		for (const target of [button, document.querySelector('.jobs .name')]) {
			for (const type of ['pointerdown', 'click']) target.dispatchEvent(new PointerEvent(type, { pointerType: 'touch', bubbles: true, cancelable: true }));
		}
	}).observe(document.body, { childList: true, subtree: true }) ?? true`, true)
	p.tiny("newer")
	p.sees("main", "newer")
	require.Zero(t, value[int](p, all("dialog")+".length"))
	require.Empty(t, value[string](p, "location.hash"))
}

func TestTheFocusKeepsItsAim(t *testing.T) {
	p := open(t, "", 0)
	job := p.tiny("finals")
	p.visit("")
	p.focus("Download finals")
	p.solve(job, "0")
	p.sees(".jobs .badge", "Optimal") // and there is nothing to stop or resume
	require.Equal(t, "Download finals", value[string](p, focused))

	job = p.submit(api.TestSet{Cases: []api.Deal{onesided(2), onesided(3)}})
	p.visit("#/jobs/" + job.ID)
	p.focus("Case 1")
	p.solve(job, "00\n-\n")
	p.sees(".worst", "proven")
	require.Equal(t, "Case 1", value[string](p, focused))
	p.press("Show changes")
	is(p, texts(".worst .name"), []string{"Case 2", "Case 1"})
}

func TestNewJobIsAtHand(t *testing.T) {
	p := open(t, "", 0)
	for i := range 20 {
		p.tiny(fmt.Sprint("set ", i))
	}
	p.visit("")
	is(p, names+".length", 20)
	for presses := 0; !value[bool](p, `document.activeElement.closest('[aria-label="New job"]') !== null`); presses++ {
		require.Less(t, presses, 8)
		p.do(chromedp.KeyEvent(kb.Tab))
	}

	p.phone()
	at := p.middle(controls("New job"))
	require.Less(t, at.Y, 200.0)
	p.do(chromedp.TapXY(at.X, at.Y))
	is(p, all(".drop")+".map((e) => e.getBoundingClientRect()).some((box) => box.height > 0 && box.bottom < innerHeight)", true)
}

func TestTheListOfJobsKeepsItsPlace(t *testing.T) {
	p := open(t, "", 0)
	_, err := p.client.Stop(t.Context(), p.tiny("Old Finals").ID)
	require.NoError(t, err)
	heats := p.tiny("heats")
	p.visit("")
	p.fill("q", "FINAL")
	is(p, names, []string{"Old Finals"})
	p.fill("q", heats.ID[len(heats.ID)-8:])
	is(p, names, []string{"heats"})
	p.do(chromedp.Reload())
	is(p, names, []string{"heats"})
	p.fill("q", "")
	is(p, names, []string{"heats", "Old Finals"})

	p.fill("name", "half typed")
	p.choose("state", "stopped")
	is(p, names, []string{"Old Finals"})
	p.choose("state", "finished")
	p.sees(".jobs", "There is no finished job")
	p.back()
	is(p, names, []string{"Old Finals"})
	is(p, all("[name=name]")+"[0].value", "half typed")

	p.press("Old Finals")
	p.sees("h1", "Old Finals")
	p.back()
	is(p, names, []string{"Old Finals"})
	p.press("Old Finals")
	p.do(chromedp.Click(chromedp.CSS(".trail a")))
	is(p, names, []string{"Old Finals"})
	p.do(chromedp.Reload())
	is(p, names, []string{"Old Finals"})
	is(p, all("[name=state]:checked")+"[0].value", "stopped")
}

func TestTheListOfCasesKeepsItsPlace(t *testing.T) {
	p := open(t, "", 0)
	var set api.TestSet
	var solutions string
	var byNumber []string
	for n := 1; n <= 120; n++ {
		deal := onesided(int32(n))
		deal.Name = fmt.Sprintf("table %d%%", n)
		set.Cases = append(set.Cases, deal)
		solutions += strings.Repeat("0", n) + "\n"
		byNumber = append(byNumber, fmt.Sprint("Case ", n, " ", deal.Name))
	}
	longestFirst := slices.Clone(byNumber)
	slices.Reverse(longestFirst)
	job := p.submit(set)
	p.solve(job, solutions)

	p.visit("#/jobs/" + job.ID)
	p.press("All cases")
	is(p, names, byNumber[:50])
	p.press("Next")
	is(p, names, byNumber[50:100])
	p.choose("sort", "worst")
	is(p, names, longestFirst[:50])
	p.press("Next")
	is(p, names, longestFirst[50:100])

	p.focus(longestFirst[95])
	at, top := p.middle(controls(longestFirst[95])), value[float64](p, "scrollY")
	require.Positive(t, top)
	p.do(chromedp.MouseClickXY(at.X, at.Y))
	p.sees("h1", longestFirst[95])
	p.back()
	is(p, names, longestFirst[50:100])
	until(p, "scrollY", func(c *assert.CollectT, now float64) { assert.InDelta(c, top, now, 1) })

	p.press("Next")
	is(p, names, longestFirst[100:])
	p.visit(value[string](p, "location.hash"))
	is(p, names, longestFirst[100:])
	p.sees(".place", "101 to 120 of 120")
	p.press("Previous")
	is(p, names, longestFirst[50:100])
	p.press(longestFirst[50])
	p.press("Cases") // the breadcrumb
	is(p, names, longestFirst[50:100])
	p.sees(".place", "51 to 100 of 120")
	p.press("First")
	is(p, names, longestFirst[:50])
	p.fill("q", "Table 7%")
	is(p, names, byNumber[6:7])
}

func TestSearchTakesWhatThePageShows(t *testing.T) {
	p := open(t, "", 0)
	var set api.TestSet
	for n := 1; n <= 60; n++ {
		deal := onesided(1)
		if deal.Name = fmt.Sprint("table 17-", n); n == 17 {
			deal.Name = "the final"
		}
		set.Cases = append(set.Cases, deal)
	}
	job, other := p.submit(set), p.tiny("heats")
	short := job.ID[len(job.ID)-8:]

	p.visit("")
	for _, search := range [][2]string{{"Job " + short, "Job " + short}, {" heats ", "heats"}, {job.ID, "Job " + short}} {
		p.fill("q", search[0])
		is(p, names, search[1:])
	}
	p.visit("#/jobs/" + other.ID[len(other.ID)-8:])
	p.sees("h1", "heats")
	p.visit("#/jobs/00000000")
	p.sees("h1", "Not found")

	p.visit("#/jobs/" + short + "/cases?q=Case+17")
	is(p, names, []string{"Case 17 the final"})
	p.fill("q", "17") // which is also in the name of every other case
	p.sees(".place", "1 to 50 of 60")
	is(p, names+".slice(0, 2)", []string{"Case 17 the final", "Case 1 table 17-1"})
	p.press("Next")
	p.sees(".place", "51 to 60 of 60")
	is(p, names+"[0]", "Case 51 table 17-51")
	p.fill("q", " final ")
	is(p, names, []string{"Case 17 the final"})
}
