//go:build linux

package cli

import (
	"bytes"
	"compress/gzip"
	"errors"
	"fmt"
	"io"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"warpath/api"
	"warpath/internal/deals"
	"warpath/internal/job"
	"warpath/internal/postgres/pgtest"
	"warpath/internal/store/storetest"
	"warpath/internal/war"
)

// These benchmarks time the real program from outside, with its embedded
// Postgres and fsync on. Their peak-MiB is its peak resident memory, without Postgres.

// benchSite is a built program and its data folder.
type benchSite struct{ binary, dir string }

func newBenchSite(b *testing.B) benchSite {
	site := benchSite{binary: filepath.Join(b.TempDir(), "warpath"), dir: pgtest.Dir(b)}
	output, err := exec.Command("go", "build", "-o", site.binary, "warpath/cmd/warpath").CombinedOutput()
	require.NoError(b, err, "%s", output)
	return site
}

type benchServer struct {
	*api.Client
	url  string
	pid  int
	stop func()
}

func (site benchSite) serve(b *testing.B, workers int) benchServer {
	urlFile := filepath.Join(b.TempDir(), "url")
	cmd := exec.Command(site.binary, "serve", "--listen", "127.0.0.1:0", "--url-file", urlFile,
		"--data-dir", site.dir, "--workers", fmt.Sprint(workers))
	require.NoError(b, cmd.Start())
	s := benchServer{pid: cmd.Process.Pid, stop: sync.OnceFunc(func() {
		require.NoError(b, cmd.Process.Signal(syscall.SIGTERM))
		require.NoError(b, cmd.Wait())
	})}
	b.Cleanup(s.stop)
	var url []byte
	var err error
	require.Eventually(b, func() bool {
		url, err = os.ReadFile(urlFile)
		return err == nil
	}, storetest.Patience, 10*time.Millisecond)
	s.url = strings.TrimSpace(string(url))
	s.Client, err = api.NewClient(s.url, api.WithHTTPClient(&http.Client{Transport: &http.Transport{MaxIdleConnsPerHost: 100}}))
	require.NoError(b, err)
	return s
}

func (s benchServer) reportPeak(b *testing.B) {
	status, err := os.ReadFile(fmt.Sprintf("/proc/%d/status", s.pid))
	require.NoError(b, err)
	_, rest, _ := strings.Cut(string(status), "VmHWM:")
	var kibibytes float64
	_, err = fmt.Sscan(rest, &kibibytes)
	require.NoError(b, err)
	b.ReportMetric(kibibytes/1024, "peak-MiB")
}

// submit posts random deals, and returns the job.
func (s benchServer) submit(b *testing.B, cases, cards int, options api.SubmitOptions) api.Job {
	j, err := s.SubmitSet(b.Context(), api.TestSet{Generate: &api.Recipe{Cases: cases, Cards: cards}}, options)
	require.NoError(b, err)
	return j
}

func testSetText(b *testing.B, recipe war.Recipe, layout deals.Layout) []byte {
	var text bytes.Buffer
	writer := deals.NewWriter(&text, layout, recipe.Cases)
	for deal := range recipe.Deals() {
		require.NoError(b, writer.Write(job.NamedDeal{Deal: deal}))
	}
	require.NoError(b, writer.Close())
	return text.Bytes()
}

// The standard set, and ten times it.
var benchCases = []int{1000, 10_000}

func BenchmarkServeAccept(b *testing.B) {
	site := newBenchSite(b)
	for _, cases := range benchCases {
		b.Run(fmt.Sprint("cases=", cases), func(b *testing.B) {
			s, text := site.serve(b, 0), testSetText(b, war.Recipe{Cases: cases, Cards: 1000, Seed: 1}, deals.Lines)
			for b.Loop() {
				_, err := s.Submit(b.Context(), bytes.NewReader(text), api.SubmitOptions{})
				require.NoError(b, err)
			}
			s.reportPeak(b)
		})
	}
}

// BenchmarkServeDownload fetches solutions as text, with gzip, from a process that did not find them.
func BenchmarkServeDownload(b *testing.B) {
	site := newBenchSite(b)
	for _, cases := range benchCases {
		b.Run(fmt.Sprint("cases=", cases), func(b *testing.B) {
			s := site.serve(b, runtime.NumCPU())
			j := s.submit(b, cases, 1000, api.SubmitOptions{Target: war.MaxRounds})
			for _, err := range s.Watch(b.Context(), j.ID) {
				require.NoError(b, err)
			}
			s.stop()

			s = site.serve(b, 0)
			for b.Loop() {
				solutions, err := s.Solutions(b.Context(), j.ID, api.SolutionOptions{})
				require.NoError(b, err)
				size, err := io.Copy(io.Discard, solutions)
				require.NoError(b, errors.Join(err, solutions.Close()))
				b.SetBytes(size)
			}
			s.reportPeak(b)
		})
	}
}

func BenchmarkServeGetJob(b *testing.B) {
	s := newBenchSite(b).serve(b, 0)
	for _, cases := range []int{1, 1000, war.MaxCases} {
		id := s.submit(b, cases, 20, api.SubmitOptions{}).ID
		b.Run(fmt.Sprint("cases=", cases), func(b *testing.B) {
			for b.Loop() {
				_, err := s.Job(b.Context(), id)
				require.NoError(b, err)
			}
		})
	}
}

// BenchmarkServeUnderLoad asks for a job 500 times a second while every core searches.
// Requests go out on schedule whatever became of the earlier ones, and are timed
// from when they were due. Give it a count, such as -benchtime 15000x.
func BenchmarkServeUnderLoad(b *testing.B) {
	const interval = time.Second / 500
	s := newBenchSite(b).serve(b, runtime.NumCPU())
	id := s.submit(b, 1000, 1000, api.SubmitOptions{}).ID
	for j, err := range s.Watch(b.Context(), id) {
		if require.NoError(b, err); j.Solved > 0 {
			break
		}
	}

	var (
		requests sync.WaitGroup
		mu       sync.Mutex
		waits    []time.Duration
	)
	for next := time.Now(); b.Loop(); next = next.Add(interval) {
		due := next
		time.Sleep(time.Until(due))
		requests.Go(func() {
			if _, err := s.Job(b.Context(), id); err != nil {
				b.Error(err)
			}
			wait := time.Since(due)
			mu.Lock()
			defer mu.Unlock()
			waits = append(waits, wait)
		})
	}
	requests.Wait()
	slices.Sort(waits)
	b.ReportMetric(waits[len(waits)/2].Seconds()*1000, "p50-ms")
	b.ReportMetric(waits[len(waits)*99/100].Seconds()*1000, "p99-ms")
}

// BenchmarkServeAtTheLimits sends eight copies at once of each of the heaviest requests.
func BenchmarkServeAtTheLimits(b *testing.B) {
	site := newBenchSite(b)
	repeated := func(start, text string, size int) func() []byte {
		return func() []byte { return append([]byte(start), bytes.Repeat([]byte(text), size/len(text))...) }
	}
	set := func(cases, cards int, layout deals.Layout) func() []byte {
		return func() []byte { return testSetText(b, war.Recipe{Cases: cases, Cards: cards}, layout) }
	}
	bomb := func(text string, mebibytes int) func() []byte {
		return func() []byte {
			var member bytes.Buffer
			packer := gzip.NewWriter(&member)
			_, err := packer.Write(repeated("", text, 1<<20)())
			require.NoError(b, errors.Join(err, packer.Close()))
			return bytes.Repeat(member.Bytes(), mebibytes)
		}
	}
	const submit, nearLimit = "POST /v1/jobs", deals.MaxBytes - 100
	for _, c := range []struct {
		name, route string
		body        func() []byte
		status      int
	}{
		{"body too large", submit, repeated("", "# comment\n", 2*deals.MaxBytes), 413},
		{"too many cards", submit, set(20_001, 1000, deals.Lines), 413},
		{"too many cards in JSON", submit, set(20_001, 1000, deals.JSON), 413},
		{"too many cases", submit, repeated("", "1 4\n2 3\n", nearLimit), 413},
		{"one endless line", submit, repeated("", "1 ", nearLimit), 413},
		{"one card a line", submit, repeated("", "7\n", nearLimit), 413},
		{"endless name", submit, repeated(`{"name": "`, "x", nearLimit), 413},
		{"deep JSON", submit, repeated("", "[", nearLimit), 422},
		{"gzip bomb", submit, bomb("# comment\n", 2048), 413},
		{"gzip bomb as import", "PUT /v1/jobs/ID/solutions", bomb("0", 2048), 413},
		{"largest set", submit, set(20_000, 1000, deals.Lines), 201},
		{"largest recipe", submit, func() []byte { return []byte(`{"generate": {"cases": 100000, "cards": 200}}`) }, 201},
	} {
		b.Run(c.name, func(b *testing.B) {
			s, body := site.serve(b, 0), c.body()
			method, path, _ := strings.Cut(strings.Replace(c.route, "ID", s.submit(b, 1, 10, api.SubmitOptions{}).ID, 1), " ")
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

// expect sends a request as curl does, again while it is told to wait, and checks the status.
func (s benchServer) expect(b *testing.B, method, path string, body []byte, status int) {
	request, err := http.NewRequestWithContext(b.Context(), method, s.url+path, bytes.NewReader(body))
	if !assert.NoError(b, err) {
		return
	}
	request.Header.Set("Expect", "100-continue")
	reply, err := http.DefaultClient.Do(request)
	if !assert.NoError(b, err) {
		return
	}
	defer reply.Body.Close()
	if reply.StatusCode == http.StatusTooManyRequests {
		s.expect(b, method, path, body, status)
		return
	}
	detail, _ := io.ReadAll(reply.Body)
	assert.Equal(b, status, reply.StatusCode, "%s", detail)
}
