package schedule_test

import (
	"context"
	"fmt"
	"math/rand/v2"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
	"golang.org/x/sync/errgroup"

	"warpath/internal/job"
	"warpath/internal/optimize"
	"warpath/internal/postgres/embedded"
	"warpath/internal/postgres/pgtest"
	"warpath/internal/schedule"
	"warpath/internal/search"
	"warpath/internal/store"
	"warpath/internal/store/storetest"
	"warpath/internal/war"
	"warpath/internal/war/wartest"
)

func TestOneJobFillsEverySlot(t *testing.T) {
	db := newStore(t)
	const slots = 8
	var busy atomic.Int64
	var full atomic.Bool
	counting := strategy(func(ctx context.Context, task search.Task) search.Result {
		if busy.Add(1) == slots {
			full.Store(true)
		}
		defer busy.Add(-1)
		return dozing(20*time.Millisecond)(ctx, task)
	})
	start(t, db, schedule.Config{Workers: slots, NewStrategy: counting.new})
	storetest.Submit(t, db, small, job.Options{})
	eventually(t, "all slots search at once", full.Load)
}

// The shares themselves are tested with no clock, in choose_test.go.
func TestALongAttemptIsPausedForAnotherJobAndThenGoesOn(t *testing.T) {
	db := newStore(t)
	heavy := war.Recipe{Cases: 1, Cards: 40, Seed: 1}
	var begun, others atomic.Int64
	outcome := make(chan error, 1)
	start(t, db, schedule.Config{Workers: 1, NewStrategy: strategy(func(ctx context.Context, task search.Task) search.Result {
		if task.Deal.Size() != heavy.Cards {
			others.Add(1)
		} else if task.Best.Len() > 0 && begun.Add(1) == 1 {
			for others.Load() == 0 && !task.Interrupted(ctx) { // with one slot, only a pause lets them run
				time.Sleep(time.Millisecond)
			}
			outcome <- ctx.Err()
		}
		return dozing(time.Millisecond)(ctx, task)
	}).new})
	id := storetest.Submit(t, db, heavy, job.Options{}).ID
	storetest.Await(t, db, id, "the attempt's time is counted", func(j job.Job) bool { return j.SearchTime > time.Second && begun.Load() == 1 })
	storetest.Submit(t, db, small, job.Options{})
	require.NoError(t, <-outcome)
}

func TestAStreamOfNewJobsLeavesTurnsForAnOldOne(t *testing.T) {
	db := newStore(t)
	slow := war.Recipe{Cases: 100, Cards: 20, Seed: 1} // each urgent turn takes its whole second
	start(t, db, schedule.Config{Workers: 1, NewStrategy: dozing(20 * time.Millisecond).new})
	old := storetest.Submit(t, db, small, job.Options{}).ID
	storetest.Await(t, db, old, "it is solved", job.Job.Complete)
	var crowd []job.ID
	for range 20 {
		crowd = append(crowd, storetest.Submit(t, db, slow, job.Options{Reuse: new(false)}).ID)
	}
	storetest.Await(t, db, crowd[0], "the crowd has its first turn", func(j job.Job) bool { return j.Attempts > 0 })
	pgtest.Exec(t, db.Pool().Config().ConnString(), `UPDATE jobs SET virtual_time = -1 WHERE cases = 5`) // it is next in line
	before, err := db.Job(t.Context(), old)
	require.NoError(t, err)
	storetest.Await(t, db, old, "it gets a turn", func(j job.Job) bool { return j.Attempts > before.Attempts })
	last, err := db.Job(t.Context(), crowd[len(crowd)-1])
	require.NoError(t, err)
	require.Zero(t, last.Attempts)
}

func TestUsersRaceWithWorkers(t *testing.T) {
	t.Parallel()
	url := pgtest.URL(t)
	db := storetest.Open(t, url)
	var stops []func() string
	for range 2 {
		stops = append(stops, start(t, storetest.Open(t, url), schedule.Config{Workers: 3, NewStrategy: dozing(time.Millisecond).new}))
	}
	recipe := war.Recipe{Cases: 40, Cards: 20, Seed: 1}
	var current [2]atomic.Pointer[job.Job]
	for i := range current {
		current[i].Store(new(storetest.Submit(t, db, recipe, job.Options{})))
	}

	var users errgroup.Group
	for user := range uint64(4) {
		users.Go(func() error {
			rng := rand.New(rand.NewPCG(1, user))
			for range 60 {
				if err := meddle(t.Context(), db, recipe, &current[rng.IntN(len(current))], rng); err != nil && job.CodeOf(err) != job.NotFound {
					return err
				}
				time.Sleep(time.Duration(rng.IntN(30)) * time.Millisecond)
			}
			return nil
		})
	}
	ended := make(chan error, 1)
	go func() { ended <- users.Wait() }()
	for len(ended) == 0 {
		require.LessOrEqual(t, storetest.Waiting(t, db), 1)
		time.Sleep(5 * time.Millisecond)
	}
	require.NoError(t, <-ended)

	for i := range current {
		resumed, err := db.Resume(t.Context(), current[i].Load().ID, job.Options{})
		require.NoError(t, err)
		storetest.Await(t, db, resumed.ID, "work goes on", func(j job.Job) bool { return j.Attempts > resumed.Attempts })
		_, err = db.Stop(t.Context(), resumed.ID)
		require.NoError(t, err)
		storetest.Audit(t, db, resumed.ID)
	}
	for _, stop := range stops {
		require.NotContains(t, stop(), "a slice failed")
	}
}

// meddle stops, resumes, imports into or replaces a job.
func meddle(ctx context.Context, db *store.Store, recipe war.Recipe, slot *atomic.Pointer[job.Job], rng *rand.Rand) (err error) {
	id, deals := slot.Load().ID, storetest.Deals(recipe)
	switch choice := rng.IntN(12); {
	case choice < 2:
		_, err = db.Stop(ctx, id)
	case choice < 8:
		_, err = db.Resume(ctx, id, job.Options{Strategy: []string{"", "auto", "sweep"}[choice%3]})
	case choice < 11:
		_, err = db.Import(ctx, id, job.Import{}, func(yield func(job.Solution, error) bool) {
			for _, i := range rng.Perm(len(deals)) {
				if !yield(job.Solution{Number: i + 1, Moves: wartest.Solution(deals[i].Deal, rng.Uint64())}, nil) {
					return
				}
			}
		})
	default:
		var next job.Job
		if next, _, err = db.Submit(ctx, job.Submission{Deals: deals}); err == nil {
			err = db.Delete(ctx, slot.Swap(&next).ID)
		}
	}
	return err
}

// BenchmarkSlots measures how busy one job on one Postgres, with fsync on, keeps
// a number of slots whose strategy only sleeps. An iteration is one second.
func BenchmarkSlots(b *testing.B) {
	for _, slots := range []int{2, 64, 256, 512, 1024} {
		b.Run(fmt.Sprint("slots=", slots), func(b *testing.B) {
			server, err := embedded.Start(b.Context(), embedded.Config{Dir: pgtest.Dir(b)})
			require.NoError(b, err)
			b.Cleanup(func() { require.NoError(b, server.Stop()) })
			db := storetest.Open(b, server.URL())
			var busy atomic.Int64
			start(b, db, schedule.Config{
				Workers: slots, NewStrategy: dozing(50 * time.Millisecond).new,
				Observe: func(a optimize.Attempt) { busy.Add(int64(a.Elapsed)) },
			})
			storetest.Submit(b, db, war.Recipe{Cases: 1000, Cards: 60, Seed: 1}, job.Options{})
			time.Sleep(20 * time.Second) // for the chain to fill the slots
			busy.Store(0)
			for b.Loop() {
				time.Sleep(time.Second)
			}
			b.ReportMetric(100*float64(busy.Load())/float64(b.Elapsed())/float64(slots), "%busy")
		})
	}
}
