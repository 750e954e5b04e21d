package web_test

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"log"
	"net"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"github.com/chromedp/cdproto/browser"
	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"warpath/api"
	"warpath/internal/postgres/pgtest"
	"warpath/internal/servicetest"
)

// chrome is the browser that the tests share. The first to need it starts it.
var chrome struct {
	once sync.Once
	ctx  context.Context
	stop context.CancelFunc
	err  error
}

func TestMain(m *testing.M) {
	defer servicetest.RemoveBinary()
	m.Run()
	if chrome.stop != nil {
		chrome.stop()
	}
}

func sharedBrowser(t *testing.T) context.Context {
	t.Helper()
	path := servicetest.Tool(t, "chromium", "chromium-browser", "google-chrome")
	chrome.once.Do(func() {
		chrome.ctx, chrome.stop = chromedp.NewExecAllocator(context.Background(), append(chromedp.DefaultExecAllocatorOptions[:],
			chromedp.ExecPath(path),
			chromedp.Env("LC_ALL=C.UTF-8"), // or it cannot name a download in another script
			chromedp.Flag("no-sandbox", os.Geteuid() == 0),
			chromedp.Flag("disable-quic", true),
			chromedp.Flag("disable-component-update", true),
			chromedp.Flag("host-resolver-rules", "MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"),
			// These start processes for each window or page that no test needs.
			chromedp.Flag("disable-features", "Translate,WebUIOmniboxPopup,WebUIOmniboxAimPopup,InitialWebUI,WebUIReloadButton,"+
				"PreloadTopChromeWebUI,SpareRendererForSitePerProcess,BackForwardCache,ProactivelySwapBrowsingInstance,RenderDocument"),
			chromedp.Flag("disable-site-isolation-trials", true),
			chromedp.DisableGPU,
			chromedp.WSURLReadTimeout(servicetest.Patience),
		)...)
		chrome.ctx, _ = chromedp.NewContext(chrome.ctx) // it ends with its allocator
		chrome.err = chromedp.Do(chrome.ctx)
	})
	require.NoError(t, chrome.err)
	return chrome.ctx
}

// page is a browser's tab, with storage of its own, on a real server with an empty database.
type page struct {
	t        *testing.T
	ctx      context.Context
	database string
	env      []string
	server   *servicetest.Process
	client   *api.Client
	url      string // the server's, or that of a proxy before it
}

// open starts a server, which asks for token unless that is empty, and a tab. The test
// runs in parallel, and fails if a script throws or the page breaks its security policy.
func open(t *testing.T, token string, workers int, flags ...string) *page {
	t.Helper()
	t.Parallel()
	browser := sharedBrowser(t)
	p := &page{t: t, database: pgtest.URL(t)}
	p.env = []string{"WARPATH_DATABASE_URL=" + p.database, "WARPATH_TOKEN=" + token}
	p.server = servicetest.Start(t, p.env, append([]string{"serve", fmt.Sprint("--workers=", workers)}, flags...)...)
	p.url = p.server.URL
	var err error
	p.client, err = api.NewClient(p.url, api.WithToken(token))
	require.NoError(t, err)

	ctx, closeTab := chromedp.NewContext(browser, chromedp.WithNewBrowserContext())
	p.ctx = ctx
	var watching sync.WaitGroup
	t.Cleanup(func() {
		closeTab()
		watching.Wait()
	})
	messages := chromedp.Console(ctx)
	watching.Go(func() {
		for message, err := range messages {
			if err == nil && isFault(message) {
				t.Errorf("the page reported: %s (%s:%d)", message.Text, message.URL, message.Line+1)
			}
		}
	})
	call(p, emulation.SetFocusEmulationEnabled, emulation.SetFocusEmulationEnabledParams{Enabled: true})
	p.do(chromedp.EmulateViewport(1200, 1000))
	return p
}

// isFault says whether a message on the console shows a fault of the page. Failed requests
// are for each test to judge. The browser fetches the tab's icon when it likes, even after
// the tab has gone to another origin, whose policies then refuse it.
func isFault(message chromedp.ConsoleMessage) bool {
	if message.Source == "network" || message.URL == "about:blank" || strings.Contains(message.Text, "/static/icon.svg") {
		return false
	}
	return message.IsException() || message.Type == chromedp.ConsoleError
}

// restart puts a server with no workers, and with these flags, in place of the one there is.
func (p *page) restart(flags ...string) {
	p.t.Helper()
	p.server.Kill()
	p.server = servicetest.Start(p.t, p.env, append([]string{"serve", "--workers=0", "--listen", strings.TrimPrefix(p.server.URL, "http://")}, flags...)...)
}

// intercept puts a proxy before the server, for later visits. It gives each request to handle.
func (p *page) intercept(handle func(w http.ResponseWriter, r *http.Request, server http.Handler)) {
	p.t.Helper()
	target, err := url.Parse(p.server.URL)
	require.NoError(p.t, err)
	server := httputil.NewSingleHostReverseProxy(target)
	server.ErrorLog = log.New(io.Discard, "", 0)
	proxy := httptest.NewUnstartedServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) { handle(w, r, server) }))
	proxy.Config.BaseContext = func(net.Listener) context.Context { return p.t.Context() }
	proxy.Start()
	p.t.Cleanup(proxy.Close)
	p.url = proxy.URL
}

func call[P, R any](p *page, command cdp.Command[P, R], params P) {
	p.t.Helper()
	_, err := chromedp.Call(p.ctx, command, params)
	require.NoError(p.t, err)
}

// phone gives the tab a small touch screen.
func (p *page) phone() {
	p.t.Helper()
	p.do(chromedp.EmulateViewport(320, 640, chromedp.EmulateMobile, chromedp.EmulateTouch))
}

func (p *page) do(steps ...chromedp.Action[chromedp.Void]) {
	p.t.Helper()
	ctx, cancel := context.WithTimeout(p.ctx, servicetest.Patience)
	defer cancel()
	require.NoError(p.t, chromedp.Do(ctx, steps...))
}

// visit loads the page afresh, as from a shared link, and waits for it to show something.
func (p *page) visit(fragment string) {
	p.t.Helper()
	p.do(chromedp.Navigate("about:blank"), chromedp.Navigate(p.url+"/"+fragment))
	is(p, all("h1, dialog")+".length > 0", true)
}

// until waits for a JavaScript expression to have a value that check accepts.
func until[T any](p *page, expression string, check func(*assert.CollectT, T)) {
	p.t.Helper()
	require.EventuallyWithT(p.t, func(c *assert.CollectT) {
		value, err := chromedp.Run(p.ctx, chromedp.Evaluate[T](expression, chromedp.EvalAwaitPromise))
		require.NoError(c, err)
		check(c, value)
	}, servicetest.Patience, servicetest.Tick, expression)
}

// is waits for a JavaScript expression to have a value.
func is[T any](p *page, expression string, want T) {
	p.t.Helper()
	until(p, expression, func(c *assert.CollectT, got T) { assert.Equal(c, want, got) })
}

// value waits for a JavaScript expression not to throw, and returns its value.
func value[T any](p *page, expression string) (got T) {
	p.t.Helper()
	until(p, expression, func(_ *assert.CollectT, v T) { got = v })
	return got
}

// all is JavaScript for the elements that a selector matches.
func all(selector string) string {
	quoted, _ := json.Marshal(selector)
	return fmt.Sprintf("[...document.querySelectorAll(%s)]", quoted)
}

func texts(selector string) string { return all(selector) + ".map((e) => e.textContent)" }

// sees waits for the text to be shown in what the selector matches.
func (p *page) sees(selector, text string) {
	p.t.Helper()
	until(p, all(selector)+".map((e) => e.innerText).join()", func(c *assert.CollectT, got string) { assert.Contains(c, got, text) })
}

// controls is JavaScript for the controls with that text or label.
func controls(label string) string {
	quoted, _ := json.Marshal(label)
	return all("a, button, summary") + fmt.Sprintf(".filter((e) => (e.ariaLabel ?? e.textContent) === %s)", quoted)
}

// focused is JavaScript for the text or label of what has the focus.
const focused = "document.activeElement.ariaLabel ?? document.activeElement.textContent"

type point struct{ X, Y float64 }

// middle returns where the first of the elements is in the window.
func (p *page) middle(elements string) point {
	p.t.Helper()
	return value[point](p, "((box) => ({ X: box.x + box.width / 2, Y: box.y + box.height / 2 }))("+elements+"[0].getBoundingClientRect())")
}

// choose picks the option with that value in a menu or a row of radio buttons.
func (p *page) choose(name, option string) {
	p.t.Helper()
	is(p, all("[name="+name+"]")+fmt.Sprintf(`.some((e) => {
		if (e.type === 'radio') return e.value === %[1]q && (e.click(), true);
		e.value = %[1]q;
		for (const type of ['input', 'change']) e.dispatchEvent(new Event(type, { bubbles: true }));
		return e.value === %[1]q;
	})`, option), true)
}

// focus gives the focus to the control with that text or label.
// While a dialog is open, only its own controls can take it.
func (p *page) focus(label string) {
	p.t.Helper()
	is(p, controls(label)+".some((e) => { e.focus({ focusVisible: true }); return e === document.activeElement && !e.ariaDisabled; })", true)
}

// press gives the focus to a control, and presses Enter.
func (p *page) press(label string) {
	p.t.Helper()
	p.focus(label)
	p.do(chromedp.KeyEvent("\r"))
}

// fill types over the value of the field with that name. In a menu, typing chooses.
func (p *page) fill(name, value string) {
	p.t.Helper()
	is(p, all("[name="+name+"]")+".some((e) => { e.focus(); e.select?.(); return e === document.activeElement; })", true)
	if value == "" {
		value = "\b"
	}
	p.do(chromedp.KeyEvent(value))
}

// file writes a file for the browser to read.
func (p *page) file(name, content string) string {
	p.t.Helper()
	path := filepath.Join(p.t.TempDir(), name)
	require.NoError(p.t, os.WriteFile(path, []byte(content), 0o600))
	return path
}

// drop drags files onto the page, away from the form.
func (p *page) drop(paths ...string) {
	p.t.Helper()
	data := &input.DragData{Items: []*input.DragDataItem{}, Files: paths, DragOperationsMask: 1}
	for _, step := range []input.DispatchDragEventType{"dragEnter", "dragOver", "drop"} {
		call(p, input.DispatchDragEvent, input.DispatchDragEventParams{Type: step, X: 200, Y: 200, Data: data})
	}
}

// download confirms the open dialog, and returns the content of the file that it saves as name.
func (p *page) download(name string) string {
	p.t.Helper()
	dir := p.t.TempDir()
	_, err := chromedp.CallBrowser(p.ctx, browser.SetDownloadBehavior, browser.SetDownloadBehaviorParams{
		Behavior: browser.SetDownloadBehaviorBehaviorAllow, DownloadPath: dir,
		BrowserContextID: chromedp.FromContext(p.ctx).BrowserContextID,
	})
	require.NoError(p.t, err)
	p.press("Download")
	var content []byte
	require.Eventually(p.t, func() bool {
		content, _ = os.ReadFile(filepath.Join(dir, name))
		return len(content) > 0
	}, servicetest.Patience, servicetest.Tick, "nothing was saved as %s", name)
	is(p, all("dialog")+".length", 0)
	return string(content)
}

func (p *page) submit(set api.TestSet) api.Job {
	p.t.Helper()
	job, err := p.client.SubmitSet(p.t.Context(), set, api.SubmitOptions{})
	require.NoError(p.t, err)
	return job
}

// tiny submits a job of one short game.
func (p *page) tiny(name string) api.Job {
	p.t.Helper()
	return p.submit(api.TestSet{Name: name, Cases: []api.Deal{{A: []int32{1}, B: []int32{2}}}})
}

// solve imports solutions as text.
func (p *page) solve(job api.Job, solutions string) {
	p.t.Helper()
	_, err := p.client.Import(p.t.Context(), job.ID, strings.NewReader(solutions), api.ImportOptions{})
	require.NoError(p.t, err)
}

// job returns the job whose view is open, as the API has it.
func (p *page) job() api.Job {
	p.t.Helper()
	var id string
	until(p, "location.hash", func(c *assert.CollectT, hash string) {
		var found bool
		id, found = strings.CutPrefix(hash, "#/jobs/")
		assert.True(c, found, hash)
	})
	job, err := p.client.Job(p.t.Context(), id)
	require.NoError(p.t, err)
	return job
}
