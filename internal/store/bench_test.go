package store_test

import (
	"fmt"
	"runtime"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"warpath/api"
	"warpath/internal/job"
	"warpath/internal/optimize"
	"warpath/internal/postgres/pgtest"
	"warpath/internal/schedule"
	"warpath/internal/store"
	"warpath/internal/store/storetest"
	"warpath/internal/war"
	"warpath/internal/war/wartest"
)

// BenchmarkWork measures what a worker pays for a batch and a client for a poll,
// neither of which should grow with the job. The planner has no statistics yet.
func BenchmarkWork(b *testing.B) {
	for _, cases := range []int{1000, war.MaxCases} {
		url := pgtest.URL(b)
		db := storetest.Open(b, url)
		pgtest.Exec(b, url, `ALTER TABLE cases SET (autovacuum_enabled = off)`)
		recipe := war.Recipe{Cases: cases, Cards: 20, Seed: 1}
		id := storetest.Submit(b, db, recipe, job.Options{}).ID
		work := storetest.Begin(b, schedule.NewShift(db, 1), id)
		batch := func(b *testing.B) {
			for b.Loop() {
				picked, err := work.Worst(b.Context(), 32)
				require.NoError(b, err)
				var outcomes []optimize.Outcome
				for _, c := range picked {
					outcomes = append(outcomes, optimize.Outcome{Number: c.Number, Attempts: 1})
				}
				storetest.Record(b, work, outcomes...)
			}
		}
		b.Run(fmt.Sprint("batch-unsolved/cases=", cases), batch)
		storetest.Import(b, db, id, storetest.SolveAll(recipe)...)
		b.Run(fmt.Sprint("batch-solved/cases=", cases), batch)
		b.Run(fmt.Sprint("job/cases=", cases), func(b *testing.B) {
			for b.Loop() {
				storetest.Get(b, db, id)
			}
		})
		b.Run(fmt.Sprint("worst-cases/cases=", cases), func(b *testing.B) {
			for b.Loop() {
				_, _, err := db.Cases(b.Context(), id, store.CaseQuery{Order: api.CaseOrderWorst})
				require.NoError(b, err)
			}
		})
	}
}

// BenchmarkSubmit stores the standard set, and one ten times its size.
func BenchmarkSubmit(b *testing.B) {
	for _, cases := range []int{1000, 10_000} {
		b.Run(fmt.Sprint("cases=", cases), func(b *testing.B) {
			db := storetest.Open(b, pgtest.URL(b))
			sub := job.Submission{Deals: storetest.Deals(war.Recipe{Cases: cases, Cards: 1000, Seed: 1})}
			b.ReportAllocs()
			for b.Loop() {
				_, _, err := db.Submit(b.Context(), sub)
				require.NoError(b, err)
			}
		})
	}
}

// BenchmarkImport imports 2^30 moves, the most that a request can hold, and reports the heap's peak.
func BenchmarkImport(b *testing.B) {
	db := storetest.Open(b, pgtest.URL(b))
	deal := wartest.Deal(1000, 1)
	moves := wartest.Solution(deal, 1)
	cases := 1 << 30 / moves.Len()
	var peak uint64
	for b.Loop() {
		j, _, err := db.Submit(b.Context(), job.Submission{
			Options: job.Options{Reuse: new(false)}, Deals: slices.Repeat([]job.NamedDeal{{Deal: deal}}, cases),
		})
		require.NoError(b, err)
		imported, err := db.Import(b.Context(), j.ID, job.Import{}, func(yield func(job.Solution, error) bool) {
			var stats runtime.MemStats
			for number := 1; number <= cases && yield(job.Solution{Number: number, Moves: moves.Prefix(moves.Len())}, nil); number++ {
				runtime.ReadMemStats(&stats)
				peak = max(peak, stats.HeapInuse)
			}
		})
		require.NoError(b, err)
		require.Equal(b, cases, imported.Improved)
	}
	b.ReportMetric(float64(peak)/(1<<20), "peak-heap-MiB")
}

// BenchmarkRecords measures what a million records of other deals cost the standard
// set. Compare submit with BenchmarkSubmit.
func BenchmarkRecords(b *testing.B) {
	db, count := storetest.Open(b, pgtest.URL(b)), storetest.ManyRecords()
	storetest.FillRecords(b, db, count)
	var size float64
	require.NoError(b, db.Pool().QueryRow(b.Context(), `SELECT pg_total_relation_size('records')`).Scan(&size))
	id := storetest.Submit(b, db, war.StandardSet, job.Options{}).ID
	run := func(name string, do func() error) {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				require.NoError(b, do())
			}
			b.ReportMetric(size/float64(count), "bytes/record")
		})
	}
	run("job", func() error { return errOf(db.Job(b.Context(), id)) })
	run("worst-cases", func() error {
		_, _, err := db.Cases(b.Context(), id, store.CaseQuery{Order: api.CaseOrderWorst})
		return err
	})
	run("look-for-better", func() error { return db.ReuseRecords(b.Context()) })
	sub := job.Submission{Deals: storetest.Deals(war.StandardSet)}
	run("submit", func() error {
		_, _, err := db.Submit(b.Context(), sub)
		return err
	})
	run("count-unused", func() error { return errOf(db.DeleteRecords(b.Context(), time.Now(), true)) })
}
