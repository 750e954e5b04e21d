package schedule_test

import (
	"bytes"
	"context"
	"fmt"
	"log/slog"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
	"go.uber.org/goleak"

	"warpath/api"
	"warpath/internal/job"
	"warpath/internal/optimize"
	"warpath/internal/postgres/pgtest"
	"warpath/internal/schedule"
	"warpath/internal/search"
	"warpath/internal/store"
	"warpath/internal/store/storetest"
	"warpath/internal/war"
	"warpath/internal/war/wartest"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m, pgtest.IgnoreServer...) }

var (
	small = war.Recipe{Cases: 5, Cards: 30, Seed: 1}
	one   = war.Recipe{Cases: 1, Cards: 30, Seed: 7}
)

func newStore(t *testing.T) *store.Store {
	t.Helper()
	t.Parallel()
	return storetest.Open(t, pgtest.URL(t))
}

// strategy is a search.Strategy made of a function.
type strategy func(context.Context, search.Task) search.Result

func (f strategy) Improve(ctx context.Context, t search.Task) search.Result { return f(ctx, t) }

func (f strategy) new(string) (search.Strategy, error) { return f, nil }

// dozing takes a while to play one game by tossing coins, and leaves the cores free.
func dozing(nap time.Duration) strategy {
	return func(ctx context.Context, t search.Task) search.Result {
		select {
		case <-time.After(nap):
		case <-ctx.Done():
		}
		return search.Result{Moves: wartest.Solution(t.Deal, t.Seed), States: 1, Strategy: "dozing"}
	}
}

// start runs workers until stop is called or the test ends. Stop returns their log.
func start(t testing.TB, db *store.Store, config schedule.Config) (stop func() string) {
	t.Helper()
	var log bytes.Buffer
	config.Log = slog.New(slog.NewTextHandler(&log, nil))
	ctx, cancel := context.WithCancel(context.Background())
	ended := make(chan error)
	go func() { ended <- schedule.Run(ctx, db, config) }()
	stop = sync.OnceValue(func() string {
		cancel()
		require.NoError(t, <-ended)
		return log.String()
	})
	t.Cleanup(func() { stop() })
	return stop
}

func finished(j job.Job) bool { return j.State == job.Finished }

func eventually(t *testing.T, what string, met func() bool) {
	t.Helper()
	require.Eventually(t, met, storetest.Patience, 10*time.Millisecond, what)
}

func TestAJobRunsToItsTimeLimit(t *testing.T) {
	db := newStore(t)
	var made, observed atomic.Int64
	stop := start(t, db, schedule.Config{
		Workers:     2,
		NewStrategy: func(string) (search.Strategy, error) { made.Add(1); return dozing(time.Millisecond), nil },
		Observe:     func(optimize.Attempt) { observed.Add(1) },
	})
	const limit = 2500 * time.Millisecond
	id := storetest.Submit(t, db, small, job.Options{Limits: job.Limits{TimeLimit: limit}}).ID
	j := storetest.Await(t, db, id, "it finishes", finished)
	log := stop()

	require.Equal(t, job.ReasonTimeLimit, j.Reason)
	require.GreaterOrEqual(t, j.FinishedAt.Sub(j.CreatedAt), limit)
	require.NotContains(t, storetest.Audit(t, db, id), 0)
	require.GreaterOrEqual(t, observed.Load(), j.Attempts)
	require.Equal(t, j.Attempts, j.States)
	require.LessOrEqual(t, made.Load(), int64(2), "strategies are not reused between slices")
	require.Contains(t, log, `msg="new best" job=`+id.String())
	require.NotContains(t, log, "WARN")
}

func TestSmallDealsAreProven(t *testing.T) {
	db := newStore(t)
	start(t, db, schedule.Config{Workers: 2})
	id := storetest.Submit(t, db, war.Recipe{Cases: 200, Cards: 10, Seed: 1}, job.Options{}).ID
	j := storetest.Await(t, db, id, "it finishes", finished)
	require.Equal(t, job.ReasonOptimal, j.Reason)
	require.Equal(t, 200, j.Optimal)
	storetest.Audit(t, db, id)
}

// stuck is a strategy whose attempts on a solved case last until they are interrupted.
type stuck struct {
	searching atomic.Int64
	expired   atomic.Int64 // attempts that nothing interrupted
	last      atomic.Int64 // the length that the last attempt found
}

func (s *stuck) Improve(ctx context.Context, t search.Task) search.Result {
	seed := uint64(0)
	if t.Best.Len() > 0 {
		s.searching.Add(1)
		defer s.searching.Add(-1)
		start := time.Now()
		if <-ctx.Done(); time.Since(start) > optimize.MaxAttempt*9/10 {
			s.expired.Add(1)
		}
		for seed < 1000 && !wartest.Solution(t.Deal, seed).Beats(t.Best) {
			seed++
		}
	}
	moves := wartest.Solution(t.Deal, seed)
	s.last.Store(int64(moves.Len()))
	return search.Result{Moves: moves}
}

func startStuck(t *testing.T, db *store.Store) (s *stuck, id job.ID, stop func() string) {
	s = &stuck{}
	stop = start(t, db, schedule.Config{Workers: 1, NewStrategy: strategy(s.Improve).new})
	id = storetest.Submit(t, db, one, job.Options{}).ID
	storetest.Await(t, db, id, "it is solved", func(j job.Job) bool { return j.Worst > 0 })
	eventually(t, "the long attempt begins", func() bool { return s.searching.Load() == 1 })
	return s, id, stop
}

func TestStoppingKeepsTheAttemptUnderWay(t *testing.T) {
	db := newStore(t)
	s, id, stop := startStuck(t, db)
	first := s.last.Load()
	stop()
	require.Less(t, s.last.Load(), first)
	require.Equal(t, []int{int(s.last.Load())}, storetest.Audit(t, db, id))
}

func TestStoppingKeepsWhatWasSetAsideForALockedJob(t *testing.T) {
	db := newStore(t)
	s, id, stop := startStuck(t, db)
	first, unlock := s.last.Load(), storetest.Lock(t, db, id)
	stopped := make(chan string)
	go func() { stopped <- stop() }()
	eventually(t, "the record is set while the job is locked", func() bool { return int64(storetest.RecordOf(t, db, id, 1).Length) < first })
	unlock()
	require.NotContains(t, <-stopped, "WARN")
	require.Equal(t, []int{int(s.last.Load())}, storetest.Audit(t, db, id))
}

func TestAJobThatEndsInterruptsItsAttemptsAndTheRecordsKeepTheirFinds(t *testing.T) {
	for name, end := range map[string]func(*store.Store, context.Context, job.ID) error{
		"stop":   func(db *store.Store, ctx context.Context, id job.ID) error { return errOf(db.Stop(ctx, id)) },
		"delete": (*store.Store).Delete,
	} {
		t.Run(name, func(t *testing.T) {
			db := newStore(t)
			s, id, _ := startStuck(t, db)
			first, watcher := int(s.last.Load()), storetest.Submit(t, db, one, job.Options{Paused: new(true)}).ID
			require.NoError(t, end(db, t.Context(), id))
			eventually(t, "the late find is a record", func() bool { return storetest.RecordOf(t, db, watcher, 1).Length < first })
			require.Zero(t, s.expired.Load())
			require.Equal(t, []int{first}, storetest.Audit(t, db, watcher))
			if name == "stop" {
				require.Equal(t, []int{first}, storetest.Audit(t, db, id))
			}
		})
	}
}

func TestARunningJobTakesWhatAnotherImports(t *testing.T) {
	for workers := range 2 {
		t.Run(fmt.Sprint(workers, " workers"), func(t *testing.T) {
			db := newStore(t)
			idle := strategy(func(ctx context.Context, _ search.Task) search.Result { <-ctx.Done(); return search.Result{} })
			start(t, db, schedule.Config{Workers: workers, NewStrategy: idle.new})
			running, other := storetest.Submit(t, db, three, job.Options{}).ID, storetest.Submit(t, db, three, job.Options{Paused: new(true)}).ID
			storetest.Import(t, db, other, storetest.SolveAll(three)...)
			storetest.Await(t, db, running, "it has the records", job.Job.Complete)
			require.Equal(t, storetest.Audit(t, db, other), storetest.Audit(t, db, running))
		})
	}
}

func TestAJobThatNoSliceWaitsForIsFound(t *testing.T) {
	db := newStore(t)
	unheard := store.New(db.DB, func(context.Context) {}) // as if its process had died before it could enqueue
	id := storetest.Submit(t, unheard, small, job.Options{}).ID
	require.Zero(t, storetest.Waiting(t, db))
	start(t, db, schedule.Config{Workers: 1, NewStrategy: dozing(time.Millisecond).new})
	storetest.Await(t, db, id, "it is solved", job.Job.Complete)
}

func TestWorkersAreListedUntilTheyStopOrFallSilent(t *testing.T) {
	db := newStore(t)
	exec(t, db, `INSERT INTO workers VALUES (gen_random_uuid(), 'silent', '', '', 1, now(), now() - interval '11 seconds')`)
	list := func() []api.Worker {
		listed, err := schedule.Workers(t.Context(), db)
		require.NoError(t, err)
		return listed
	}
	require.Empty(t, list())
	stop := start(t, db, schedule.Config{Workers: 3, Version: "v1", Kernel: "go"})
	eventually(t, "it is listed", func() bool { return len(list()) == 1 })
	w := list()[0]
	require.Equal(t, api.Worker{ID: w.ID, Host: w.Host, Version: "v1", Kernel: "go", Slots: 3, StartedAt: w.StartedAt, SeenAt: w.SeenAt}, w)
	require.WithinDuration(t, time.Now(), w.StartedAt, time.Minute)
	stop()
	require.Empty(t, list())
}

// The beat would end the attempt too, but only once the job has finished and takes nothing more.
func TestATimeLimitCutsALongAttemptShortAndKeepsWhatItFound(t *testing.T) {
	db := newStore(t)
	s := &stuck{}
	start(t, db, schedule.Config{Workers: 1, NewStrategy: strategy(s.Improve).new})
	first := wartest.Solution(storetest.Deals(one)[0].Deal, 0).Len()
	worst := first
	for try := 0; try < 5 && worst == first; try++ { // now and then the beat gets in before the write
		id := storetest.Submit(t, db, one, job.Options{Reuse: new(false), Limits: job.Limits{TimeLimit: 750 * time.Millisecond}}).ID
		worst = storetest.Await(t, db, id, "it finishes", finished).Worst
	}
	require.Less(t, worst, first)
	require.Zero(t, s.expired.Load())
}

func TestANewJobDoesNotWaitOutALongAttempt(t *testing.T) {
	db := newStore(t)
	s, _, _ := startStuck(t, db)
	id := storetest.Submit(t, db, small, job.Options{Limits: job.Limits{Target: war.MaxRounds}}).ID
	storetest.Await(t, db, id, "it gets a turn", func(j job.Job) bool { return j.Attempts > 0 })
	require.Zero(t, s.expired.Load())
}

func TestAFaultyStrategyHarmsNothing(t *testing.T) {
	db := newStore(t)
	deals := storetest.Deals(small)
	faulty := strategy(func(ctx context.Context, task search.Task) search.Result {
		switch {
		case task.Deal.Equal(deals[0].Deal):
			panic("on purpose")
		case task.Deal.Equal(deals[1].Deal):
			return search.Result{Moves: war.NewMoves(3)}
		case task.Deal.Equal(deals[2].Deal):
			return search.Result{Moves: wartest.Solution(task.Deal, 0), Bound: war.MaxRounds}
		}
		return dozing(time.Millisecond)(ctx, task)
	})
	var panicked, invalid atomic.Int64
	began := time.Now()
	stop := start(t, db, schedule.Config{Workers: 2, NewStrategy: faulty.new, Observe: func(a optimize.Attempt) {
		switch a.Verdict {
		case optimize.Panicked:
			panicked.Add(1)
		case optimize.Invalid:
			invalid.Add(1)
		}
	}})
	submitted := storetest.Submit(t, db, small, job.Options{})
	j := storetest.Await(t, db, submitted.ID, "the sound cases are solved", func(j job.Job) bool {
		return j.Solved >= 2 && panicked.Load() >= 5 && invalid.Load() >= 10
	})
	log := stop()
	require.Equal(t, []int{0, 0, 0}, storetest.Audit(t, db, j.ID)[:3])
	require.Equal(t, submitted.LowerBound, j.LowerBound)
	require.Contains(t, log, "a strategy went wrong")
	require.LessOrEqual(t, strings.Count(log, "a strategy went wrong"), 1+int(time.Since(began)/(10*time.Second)))
}

func TestAFailedWriteLosesNothingStored(t *testing.T) {
	t.Parallel()
	url := pgtest.URL(t)
	db := storetest.Open(t, url)
	var attempts atomic.Int64
	stop := start(t, db, schedule.Config{Workers: 2, NewStrategy: dozing(time.Millisecond).new, Observe: func(optimize.Attempt) { attempts.Add(1) }})
	id := storetest.Submit(t, db, war.Recipe{Cases: 300, Cards: 30, Seed: 1}, job.Options{}).ID
	storetest.Await(t, db, id, "it is solved", func(j job.Job) bool { return j.Worst > 0 })

	// The disk fills up at the worst moment: after the cases were written, at the summary.
	pgtest.Exec(t, url, `
		CREATE FUNCTION disk_full() RETURNS trigger LANGUAGE plpgsql AS 'BEGIN RAISE disk_full; END';
		CREATE TRIGGER disk_full BEFORE UPDATE ON jobs FOR EACH ROW WHEN (NEW.attempts > OLD.attempts OR NEW.version > OLD.version OR NEW.attempts = 0)
		EXECUTE FUNCTION disk_full()`)
	before, seen := storetest.Audit(t, db, id), attempts.Load()
	_, _, err := db.Submit(t.Context(), job.Submission{Deals: storetest.Deals(small)})
	require.Equal(t, job.Unavailable, job.CodeOf(err), "%v", err)
	eventually(t, "the workers try again and again", func() bool { return attempts.Load() > seen+1000 })
	require.Equal(t, before, storetest.Audit(t, db, id))
	jobs, _, err := db.Jobs(t.Context(), store.JobQuery{})
	require.NoError(t, err)
	require.Len(t, jobs, 1)

	pgtest.Exec(t, url, `DROP TRIGGER disk_full ON jobs`)
	storetest.Await(t, db, id, "it improves again", func(j job.Job) bool { return j.Version > jobs[0].Version })
	storetest.Audit(t, db, id)
	require.Contains(t, stop(), "disk_full")
}

func TestAJobHasTheLastFindsOfEverySlotAtItsTimeLimit(t *testing.T) {
	db := newStore(t)
	const slots, tries = 2, 5
	steps := storetest.Ladder(one, 1, 1+slots*tries)
	var step atomic.Int64
	// Each attempt on the solved case waits to be interrupted, and every second one is slower and better.
	start(t, db, schedule.Config{Workers: slots, NewStrategy: strategy(func(ctx context.Context, task search.Task) search.Result {
		if task.Best.Len() == 0 {
			return search.Result{Moves: steps[0]}
		}
		<-ctx.Done()
		n := min(int(step.Add(1)), len(steps)-1)
		time.Sleep(time.Duration(1-n%2) * 30 * time.Millisecond)
		return search.Result{Moves: steps[n]}
	}).new})
	beaten := true
	for try := 0; try < tries && beaten; try++ { // under load a write may be late all the same
		id := storetest.Submit(t, db, one, job.Options{Reuse: new(false), Limits: job.Limits{TimeLimit: 2 * time.Second}}).ID
		worst := storetest.Await(t, db, id, "it finishes", finished).Worst
		eventually(t, "the last find is stored", func() bool {
			return storetest.RecordOf(t, db, id, 1).Length == steps[min(int(step.Load()), len(steps)-1)].Len()
		})
		beaten = storetest.RecordOf(t, db, id, 1).Length < worst
	}
	require.False(t, beaten)
}
