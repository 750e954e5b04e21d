package web_test

import (
	"context"
	"encoding/json"
	"net/http"
	"net/url"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/chromedp/cdproto/emulation"
	cdppage "github.com/chromedp/cdproto/page"
	"github.com/chromedp/chromedp"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"warpath/api"
	"warpath/internal/postgres/pgtest"
	"warpath/internal/servicetest"
)

const outages = "document.querySelectorAll('#notice [data-key=outage]').length"

// skip runs the tab's clock on by so many seconds at once, and then stops it.
func (p *page) skip(seconds float64) {
	p.t.Helper()
	ctx, cancel := context.WithTimeout(p.ctx, servicetest.Patience)
	defer cancel()
	expiries := chromedp.Events(ctx, emulation.VirtualTimeBudgetExpired)
	call(p, emulation.SetVirtualTimePolicy, emulation.SetVirtualTimePolicyParams{Policy: "advance", Budget: new(seconds * 1000)})
	for _, err := range expiries {
		require.NoError(p.t, err)
		break
	}
}

// A frozen server keeps its connections open, and says nothing on them.
func TestAFrozenServerIsNoticedWithin15Seconds(t *testing.T) {
	for _, view := range []string{"list", "job"} {
		t.Run(view, func(t *testing.T) {
			p := open(t, "", 0)
			job := p.tiny("finals")
			var frozen, streaming atomic.Bool
			p.intercept(func(w http.ResponseWriter, r *http.Request, server http.Handler) {
				if frozen.Load() {
					<-r.Context().Done()
					return
				}
				streaming.CompareAndSwap(false, strings.HasSuffix(r.URL.Path, "/events"))
				server.ServeHTTP(w, r)
			})
			p.visit(map[string]string{"job": "#/jobs/" + job.ID}[view])
			p.sees("main .badge", "Running")
			require.Eventually(t, func() bool { return view == "list" || streaming.Load() }, servicetest.Patience, servicetest.Tick)
			is(p, outages, 0)

			frozen.Store(true)
			before := value[[]string](p, texts("time"))
			p.skip(15)
			require.Equal(t, 1, value[int](p, outages))
			require.NotEqual(t, before, value[[]string](p, texts("time")), "the job's age stands still")
		})
	}
}

func (p *page) databaseName() string {
	p.t.Helper()
	database, err := url.Parse(p.database)
	require.NoError(p.t, err)
	return strings.TrimPrefix(database.Path, "/")
}

// The event stream stays open meanwhile.
func TestALostDatabaseIsNoticed(t *testing.T) {
	p := open(t, "", 0)
	job := p.tiny("finals")
	name, other := p.databaseName(), pgtest.URL(t)
	p.visit("#/jobs/" + job.ID)
	p.sees(".histogram", "No solutions yet")

	pgtest.Exec(t, other, `ALTER DATABASE "`+name+`" ALLOW_CONNECTIONS false`)
	pgtest.Exec(t, other, `SELECT pg_terminate_backend(pid) FROM pg_stat_activity WHERE datname = '`+name+`'`)
	p.sees("#notice", "The database is unavailable")
	pgtest.Exec(t, other, `ALTER DATABASE "`+name+`" ALLOW_CONNECTIONS true`)
	is(p, outages, 0)
}

func TestChangesComeAsEvents(t *testing.T) {
	p := open(t, "", 0)
	job := p.submit(api.TestSet{Cases: []api.Deal{onesided(1), onesided(2)}})
	p.intercept(func(w http.ResponseWriter, r *http.Request, server http.Handler) {
		if strings.HasSuffix(r.URL.Path, job.ID) { // a poll never learns anything
			assert.NoError(t, json.NewEncoder(w).Encode(job))
			return
		}
		server.ServeHTTP(w, r)
	})
	p.visit("#/jobs/" + job.ID)
	p.sees(".figures", "0 of 2")
	p.solve(job, "0\n-\n")
	p.sees(".figures", "1 of 2")
}

func TestTimesIgnoreTheBrowsersClock(t *testing.T) {
	p := open(t, "", 0)
	deal, long, _ := twoGames(t)
	job := p.submit(api.TestSet{Cases: []api.Deal{deal}})
	p.solve(job, long)
	call(p, cdppage.AddScriptToEvaluateOnNewDocument, cdppage.AddScriptToEvaluateOnNewDocumentParams{Source: `{
		const wrong = () => performance.timeOrigin + performance.now() + 3 * 86400e3;
		Date = class extends Date {
			constructor(time = wrong()) { super(time); }
			static now = wrong;
		};
	}`})
	p.visit("#/jobs/" + job.ID)
	assert.Regexp(t, `^(just now|\d+ (s|min) ago)$`, value[string](p, all(".heading time")+"[0].textContent"))
	assert.Regexp(t, ` in [\d. mins]+\.$`, value[string](p, all(".progress svg")+"[0].ariaLabel"))
}
