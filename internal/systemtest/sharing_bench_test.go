//go:build linux

package systemtest

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"warpath/internal/job"
	"warpath/internal/postgres/pgtest"
	"warpath/internal/store/storetest"
	"warpath/internal/war"
)

func serveOneWorker(b *testing.B) (*process, *witness) {
	dir := pgtest.Dir(b)
	return start(b, "serve", "--data-dir", dir, "--workers", "1"), newWitness(b, output(b, command(b, "db-url", "--data-dir", dir)))
}

func (w *witness) searchSeconds(id job.ID) float64 {
	j, err := w.db.Job(w.t.Context(), id)
	require.NoError(w.t, err)
	return j.SearchTime.Seconds()
}

// BenchmarkStreamOfShortJobs measures the share of one worker that an older job keeps
// while jobs with a limit of 2 s arrive. An iteration is one arrival, after 0.9 s.
func BenchmarkStreamOfShortJobs(b *testing.B) {
	p, w := serveOneWorker(b)
	old := p.submit(endless(0), "")
	w.awaitSolved(old)
	before := w.searchSeconds(old)
	arrivals := time.NewTicker(900 * time.Millisecond)
	defer arrivals.Stop()
	for seed := uint64(1); b.Loop(); seed++ {
		p.submit(endless(seed), "time_limit=2s")
		<-arrivals.C
	}
	b.ReportMetric(100*(w.searchSeconds(old)-before)/b.Elapsed().Seconds(), "%old-job")
}

// BenchmarkPriorities measures the share that priority 30 gets beside priority 10,
// whose attempts take many seconds each.
func BenchmarkPriorities(b *testing.B) {
	p, w := serveOneWorker(b)
	heavy := p.submit(war.Recipe{Cases: 2, Cards: 20_000, Seed: 1}, "priority=10")
	w.awaitSolved(heavy)
	light := p.submit(war.Recipe{Cases: 20, Cards: 300, Seed: 1}, "priority=30")
	before := w.searchSeconds(heavy)
	seconds(b)
	b.ReportMetric(100/(1+(w.searchSeconds(heavy)-before)/w.searchSeconds(light)), "%priority-30")
}

// BenchmarkCrowd gives one worker 2,000 small jobs at once. It measures how long the
// last waits for its solutions, and then how late a job with a limit of 3 s ends.
func BenchmarkCrowd(b *testing.B) {
	for b.Loop() {
		dir := pgtest.Dir(b)
		api := start(b, "serve", "--data-dir", dir, "--workers", "0")
		url := output(b, command(b, "db-url", "--data-dir", dir))
		w := newWitness(b, url)
		for seed := range uint64(2000) {
			api.submit(war.Recipe{Cases: 3, Cards: 200, Seed: seed}, "time_limit=1h")
		}
		began := time.Now()
		start(b, "worker", "--database-url", url, "--workers", "1")
		for w.number(`SELECT count(*) FROM jobs WHERE solved < cases`) > 0 {
			require.Less(b, time.Since(began), 10*time.Minute)
			time.Sleep(time.Second)
		}
		b.ReportMetric(time.Since(began).Seconds(), "s-until-all-solved")

		var latest time.Duration
		for seed := range uint64(3) {
			j := storetest.Await(b, w.db, api.submit(endless(seed), "time_limit=3s"), "it finishes", finished)
			latest = max(latest, j.FinishedAt.Sub(j.CreatedAt)-j.TimeLimit)
		}
		b.ReportMetric(latest.Seconds(), "s-late")
	}
}

// BenchmarkObjectives runs a job of each objective to its time limit, on two workers.
// Each iteration has other deals, and the figures are means.
func BenchmarkObjectives(b *testing.B) {
	for _, c := range []struct {
		objective    job.Objective
		cases, cards int
		limit        time.Duration
	}{
		{job.Worst, 40, 52, 30 * time.Second},
		{job.Proofs, 100, 40, 10 * time.Second},
		{job.Proofs, 100, 64, 15 * time.Second},
		{job.Total, 200, 1000, 15 * time.Second},
	} {
		b.Run(fmt.Sprintf("%s/%dx%d", c.objective, c.cases, c.cards), func(b *testing.B) {
			p, w, _ := serveEmbedded(b)
			var runs, proven, mean, searching float64
			for b.Loop() {
				runs++
				id := p.submit(war.Recipe{Cases: c.cases, Cards: c.cards, Seed: uint64(runs)}, fmt.Sprintf("objective=%s&time_limit=%v", c.objective, c.limit))
				j := storetest.Await(b, w.db, id, "it finishes", finished)
				proven, mean = proven+float64(j.Optimal), mean+j.Mean()
				searching += j.SearchTime.Seconds() / j.FinishedAt.Sub(j.CreatedAt).Seconds() / 2
			}
			b.ReportMetric(proven/runs, "proven")
			b.ReportMetric(mean/runs, "mean")
			b.ReportMetric(100*searching/runs, "%searching")
		})
	}
}

// BenchmarkEachDealAlone is what the objective total must match: the same deals
// and the same search time, with a solve for each.
func BenchmarkEachDealAlone(b *testing.B) {
	var cases, rounds int
	for seed := uint64(1); b.Loop(); seed++ {
		for deal := range (war.Recipe{Cases: 200, Cards: 1000, Seed: seed}).Deals() {
			solve := command(b, "solve", "-", "--time", "150ms", "--workers", "1")
			solve.Stdin = strings.NewReader(strings.NewReplacer("[", "", "]", "\n").Replace(fmt.Sprint(deal.A, deal.B)))
			cases, rounds = cases+1, rounds+len(output(b, solve))
		}
	}
	b.ReportMetric(float64(rounds)/float64(cases), "mean")
}
