//go:build linux

package systemtest

import (
	"bytes"
	"fmt"
	"net/http"
	"os"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"warpath/internal/job"
	"warpath/internal/postgres/pgtest"
	"warpath/internal/store/storetest"
	"warpath/internal/war"
)

// serveEmbedded starts a service with two workers, as a user would.
func serveEmbedded(t testing.TB) (p *process, w *witness, dir string) {
	dir = pgtest.Dir(t)
	p = start(t, "serve", "--data-dir", dir, "--workers", "2")
	return p, newWitness(t, output(t, command(t, "db-url", "--data-dir", dir))), dir
}

// seconds spends the benchmark's iterations, each of which is one second.
func seconds(b *testing.B) float64 {
	for b.Loop() {
		time.Sleep(time.Second)
	}
	return b.Elapsed().Seconds()
}

// cpuSeconds is the processor time of some processes and of their ended children.
func cpuSeconds(b *testing.B, pids ...int) (seconds float64) {
	const ticksPerSecond = 100
	for _, pid := range pids {
		stat, err := os.ReadFile(fmt.Sprintf("/proc/%d/stat", pid))
		if err != nil {
			continue // it has ended
		}
		for _, field := range strings.Fields(string(stat))[13:17] {
			ticks, err := strconv.Atoi(field)
			require.NoError(b, err)
			seconds += float64(ticks) / ticksPerSecond
		}
	}
	return seconds
}

// BenchmarkIdle measures the share of a core that a service with no running job uses.
func BenchmarkIdle(b *testing.B) {
	p, w, dir := serveEmbedded(b)
	storetest.Await(b, w.db, p.submit(endless(1), "time_limit=2s"), "it finishes", finished)
	ours, postgres := cpuSeconds(b, p.cmd.Process.Pid), cpuSeconds(b, postgresPIDs(b, dir)...)
	elapsed := seconds(b)
	b.ReportMetric(100*(cpuSeconds(b, p.cmd.Process.Pid)-ours)/elapsed, "%core-warpath")
	b.ReportMetric(100*(cpuSeconds(b, postgresPIDs(b, dir)...)-postgres)/elapsed, "%core-postgres")
}

// BenchmarkStandardSet measures how busy two workers are, and the process's peak memory.
func BenchmarkStandardSet(b *testing.B) {
	for _, records := range []int{0, storetest.ManyRecords()} {
		b.Run(fmt.Sprint("records=", records), func(b *testing.B) { workStandardSet(b, records) })
	}
}

func workStandardSet(b *testing.B, records int) {
	p, w, _ := serveEmbedded(b)
	storetest.FillRecords(b, w.db, records)
	id := p.submit(war.StandardSet, "")
	elapsed := seconds(b)
	j, err := w.db.Stop(b.Context(), id)
	require.NoError(b, err)
	b.ReportMetric(100*j.SearchTime.Seconds()/elapsed/2, "%searching")
	b.ReportMetric(float64(j.Worst), "worst")
	b.ReportMetric(j.Mean(), "mean")

	status, err := os.ReadFile(fmt.Sprintf("/proc/%d/status", p.cmd.Process.Pid))
	require.NoError(b, err)
	_, peak, _ := strings.Cut(string(status), "VmHWM:")
	kib, err := strconv.ParseFloat(strings.Fields(peak)[0], 64)
	require.NoError(b, err)
	b.ReportMetric(kib/1024, "peak-MiB")
}

// BenchmarkBesideRecords times a POST of new deals like the standard set, and a GET of
// a job, in the last release without records and in this program with a million.
func BenchmarkBesideRecords(b *testing.B) {
	measure := func(name string, p *process) {
		var id job.ID
		recipe := war.StandardSet
		b.Run(name+"/submit", func(b *testing.B) {
			for b.Loop() {
				b.StopTimer()
				recipe.Seed++
				file := testSet(b, recipe)
				b.StartTimer()
				id = idOf(b, p.do(http.MethodPost, "/v1/jobs", bytes.NewReader(file)))
			}
		})
		b.Run(name+"/job", func(b *testing.B) {
			for b.Loop() {
				p.get(jobPath(id))
			}
		})
		p.stop()
	}
	measure("release", launch(b, buildRelease(b, secondRelease)("serve", "--data-dir", pgtest.Dir(b), "--workers", "0")).ready())

	dir := pgtest.Dir(b)
	p := start(b, "serve", "--data-dir", dir, "--workers", "0")
	url := output(b, command(b, "db-url", "--data-dir", dir))
	storetest.FillRecords(b, storetest.Open(b, url), storetest.ManyRecords())
	pgtest.Exec(b, url, `CHECKPOINT`)
	measure("records", p)
}

// BenchmarkProveSmallDeals times 1,000 deals of 16 cards, from submission to the last proof.
func BenchmarkProveSmallDeals(b *testing.B) {
	p, w, _ := serveEmbedded(b)
	for seed := uint64(1); b.Loop(); seed++ {
		id := p.submit(war.Recipe{Cases: 1000, Cards: 16, Seed: seed}, "")
		storetest.Await(b, w.db, id, "all are proven", func(j job.Job) bool { return j.Reason == job.ReasonOptimal })
	}
}

// BenchmarkProcesses measures the states a second that one-worker processes search on the standard set.
// It waits for the first solutions: their states cost more, and take a smaller part of a run with more processes.
func BenchmarkProcesses(b *testing.B) {
	for _, count := range []int{1, 2} {
		b.Run(fmt.Sprint("processes=", count), func(b *testing.B) {
			dir := pgtest.Dir(b)
			api := start(b, "serve", "--data-dir", dir, "--workers", "0")
			url := output(b, command(b, "db-url", "--data-dir", dir))
			for range count {
				start(b, "worker", "--database-url", url, "--workers", "1")
			}
			db := storetest.Open(b, url)
			id := api.submit(war.StandardSet, "strategy=sweep")
			solved := storetest.Await(b, db, id, "it is solved", job.Job.Complete)
			elapsed := seconds(b)
			j, err := db.Stop(b.Context(), id)
			require.NoError(b, err)
			b.ReportMetric(float64(j.States-solved.States)/elapsed, "states/s")
			b.ReportMetric(float64(solved.States)/solved.SearchTime.Seconds(), "first-states/s-a-process")
			b.ReportMetric(solved.SearchTime.Seconds(), "first-s")
		})
	}
}

// TestSoak works the standard set for as long as WARPATH_SOAK says, while small
// jobs come and go, and checks that nothing keeps growing. River's rows take two
// minutes to level off, so it needs five or more.
func TestSoak(t *testing.T) {
	duration, err := time.ParseDuration(os.Getenv("WARPATH_SOAK"))
	if err != nil {
		t.Skip("set WARPATH_SOAK to a duration, such as 30m")
	}
	p, w, _ := serveEmbedded(t)
	id := p.submit(war.StandardSet, "")

	const samples = 30
	columns := []struct {
		name  string
		slack float64 // growth that is no sign of a leak
		read  func() float64
	}{
		{"memory MiB", 16, func() float64 { return p.metric("process_resident_memory_bytes") / (1 << 20) }},
		{"goroutines", 10, func() float64 { return p.metric("go_goroutines") }},
		{"slice rows", 50, func() float64 { return w.number(`SELECT count(*) FROM river_job`) }},
		{"River KiB", 256, func() float64 { return w.size("river%") }},
		{"jobs KiB", 256, func() float64 { return w.size("jobs") }},
		{"cases KiB", 1024, func() float64 { return w.size("cases") }},
	}
	values := make([][]float64, len(columns))
	for sample := range uint64(samples) {
		visitor := p.submit(endless(sample), "time_limit=2s")
		time.Sleep(duration / samples)
		p.get(jobPath(id, "solutions?format=json"))
		require.Equal(t, http.StatusNoContent, p.do(http.MethodDelete, jobPath(visitor), nil).status)
		line := fmt.Sprintf("%8v", duration/samples*time.Duration(sample+1))
		for i, c := range columns {
			values[i] = append(values[i], c.read())
			line += fmt.Sprintf("   %s %5.0f", c.name, values[i][sample])
		}
		t.Log(line)
	}
	w.check(id)
	for i, c := range columns {
		middle, last := slices.Max(values[i][samples/3:2*samples/3]), slices.Max(values[i][2*samples/3:])
		require.LessOrEqual(t, last, 1.1*middle+c.slack, "%s has not levelled off", c.name)
	}
}

func (w *witness) number(sql string, args ...any) (n float64) {
	require.NoError(w.t, w.db.Pool().QueryRow(w.t.Context(), sql, args...).Scan(&n))
	return n
}

// size is the KiB that the tables whose names are like a pattern take, with their indexes.
func (w *witness) size(pattern string) float64 {
	return w.number(`SELECT sum(pg_total_relation_size(oid)) / 1024 FROM pg_class WHERE relkind = 'r' AND relname LIKE $1`, pattern)
}
