package web_test

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"sync/atomic"
	"testing"
	"time"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
	"github.com/stretchr/testify/require"

	"warpath/api"
)

const formError = "form .error"

func (p *page) jobCount() int {
	p.t.Helper()
	return value[int](p, "fetch('v1/jobs').then((reply) => reply.json()).then(({ jobs }) => jobs.length)")
}

func TestAFilesOptionsHold(t *testing.T) {
	p := open(t, "", 0)
	p.visit("")
	p.drop(p.file("set.json", `{"strategy": "lookahead", "time_limit": "5m", "cases": [{"a": [1], "b": [2]}]}`))
	p.sees(".drop", "set.json")
	p.press("Start job")
	p.sees(heading, "strategy lookahead")
	p.sees(heading, "time limit 5m")
}

func TestALostReplyMakesNoSecondJob(t *testing.T) {
	p := open(t, "", 0)
	var losing atomic.Bool
	p.intercept(func(w http.ResponseWriter, r *http.Request, server http.Handler) {
		if r.Method == http.MethodPost && losing.Load() {
			server.ServeHTTP(httptest.NewRecorder(), r)
			panic(http.ErrAbortHandler)
		}
		server.ServeHTTP(w, r)
	})
	p.visit("")
	p.drop(p.file("set.txt", "1\n2\n"))
	p.sees(".drop", "set.txt")

	losing.Store(true)
	for i, name := range []string{"first", "second"} { // with another name it is another job
		p.fill("name", name)
		p.press("Start job")
		p.sees(formError, "Press Start job again")
		require.Equal(t, i+1, p.jobCount())
	}
	losing.Store(false)
	p.press("Start job")
	p.sees("h1", "second")
	require.Equal(t, 2, p.jobCount())
}

func TestADeleteUnderWayCannotBeCancelled(t *testing.T) {
	p := open(t, "", 0)
	p.tiny("finals")
	arrive := make(chan struct{})
	p.intercept(func(w http.ResponseWriter, r *http.Request, server http.Handler) {
		if r.Method == http.MethodDelete {
			select {
			case <-arrive:
			case <-r.Context().Done():
			}
		}
		server.ServeHTTP(w, r)
	})
	p.visit("")
	p.press("Delete finals")
	p.press("Delete")
	is(p, controls("Cancel")+"[0].disabled", true)
	p.do(chromedp.KeyEvent(kb.Escape + kb.Escape + kb.Escape))
	require.Equal(t, 1, value[int](p, all("dialog[open]")+".length"))
	close(arrive)
	is(p, all("dialog")+".length", 0)
	p.sees("main", "No jobs yet")
}

func TestErrorsSpeakOfTheForm(t *testing.T) {
	p := open(t, "", 0)
	p.visit("")
	p.drop(p.file("one deck.txt", "3 1 2\n"))
	p.sees(".drop", "one deck.txt")
	p.press("Start job")
	p.sees(formError, "one deck")
	require.NotContains(t, value[string](p, texts(formError)+"[0]"), "curl")

	p.drop(p.file("good.txt", "1\n2\n"))
	p.sees(".reading", "1 case")
	is(p, texts(formError), []string{""})

	for _, wrong := range []struct{ name, value, message string }{
		{"target", "0", "Target: "},
		{"stall_limit", "time_limit", `Stall limit is "time_limit"`},
	} {
		is(p, all("details")+"[0].open = true", true)
		p.fill(wrong.name, wrong.value)
		p.press("More options")
		is(p, all("details[open]")+".length", 0)
		p.press("Start job")
		p.sees(formError, wrong.message)
		is(p, "document.activeElement.name", wrong.name)
		p.fill(wrong.name, "")
	}
}

func TestResumingAJobThatHasMetItsTarget(t *testing.T) {
	p := open(t, "", 0)
	deal, long, _ := twoGames(t)
	job := p.submit(api.TestSet{Target: 100, Cases: []api.Deal{deal}})
	p.solve(job, long)
	p.visit("#/jobs/" + job.ID)
	p.sees(heading, "Target met")
	p.press("Resume")
	p.sees("dialog .hint", fmt.Sprintf("Lower the target below %d, or clear it", len(long)))
	p.press("Resume")
	p.sees("dialog .error", "Target is already met")
	p.fill("target", "")
	p.press("Resume")
	p.sees(heading, "Running")
	require.Nil(t, p.job().Target)
}

func TestAnEmptiedTimeLimitIsTheDefaultThatItShows(t *testing.T) {
	p := open(t, "", 0, "--default-time-limit=20m")
	job := p.submit(api.TestSet{TimeLimit: api.Duration(time.Hour), Cases: []api.Deal{onesided(2)}})
	p.stop(job)
	p.visit("#/jobs/" + job.ID)
	p.press("Resume")
	is(p, all("[name=time_limit]")+"[0].placeholder", "20m by default")
	p.fill("time_limit", "")
	p.press("Resume")
	p.sees(heading, "time limit 20m")
}

func TestMoreProofsThanCasesAreRefused(t *testing.T) {
	p := open(t, "", 0)
	p.visit("")
	p.drop(p.file("set.txt", "1\n2\n"))
	p.sees(".reading", "1 case")
	p.choose("objective", "proofs")
	p.press("More options")
	p.fill("target", "2\r")
	p.sees(formError, "Target is 2")
	require.Zero(t, p.jobCount())
}

// Leaving the field starts a check of the file, which changes what is above the button.
func TestACheckDoesNotMoveAButtonThatIsPressed(t *testing.T) {
	p := open(t, "", 0)
	p.do(chromedp.EmulateViewport(1200, 1400))
	p.visit("")
	p.drop(p.file("pack.txt", "AS 10d 2H\nAC KH 2S\n"))
	p.sees(formError, "set Suits")
	p.fill("suits", "CDHS")
	at := p.middle(controls("Start job"))
	p.do(chromedp.MouseEvent("mousePressed", at.X, at.Y, chromedp.ButtonLeft, chromedp.ClickCount(1)))
	is(p, "new Promise((resolve) => setTimeout(resolve, 300, true))", true) // a slow press
	require.Equal(t, at, p.middle(controls("Start job")))
	p.do(chromedp.MouseEvent("mouseReleased", at.X, at.Y, chromedp.ButtonLeft, chromedp.ClickCount(1)))
	p.sees(heading, "suits CDHS")
}

func TestAFilesErrorStaysBesideIt(t *testing.T) {
	p := open(t, "", 0)
	p.do(chromedp.EmulateViewport(1200, 500))
	p.visit("")
	p.press("More options")
	p.focus("Start job")
	p.drop(p.file("bad.txt", "9 2\n5 9\n"))
	p.sees(".reading .error", "card 9")
	is(p, all(".reading .error")+".map((e) => e.getBoundingClientRect()).some((box) => box.top > -1 && box.bottom < innerHeight)", true)
	p.fill("name", "finals")
	p.sees(".reading .error", "card 9")
}

func TestAHalfFilledFormIsKept(t *testing.T) {
	p := open(t, "", 0)
	p.tiny("heats")
	p.visit("")
	p.drop(p.file("set.txt", "1\n2\n"))
	p.fill("name", "finals")
	p.press("heats")
	p.sees("h1", "heats")
	p.back()
	p.sees(".reading", "1 case")
	p.press("Start job")
	p.sees("h1", "finals")

	p.back()
	p.sees(".drop", "Drop a test set")
	is(p, all("[name=name]")+"[0].value", "")
}
