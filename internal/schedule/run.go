package schedule

import (
	"cmp"
	"context"
	"fmt"
	"log/slog"
	"runtime"
	"sync"
	"time"

	"github.com/google/uuid"
	"github.com/jackc/pgx/v5"
	"github.com/riverqueue/river"
	"github.com/riverqueue/river/riverdriver/riverpgxv5"

	"warpath/internal/optimize"
	"warpath/internal/postgres"
	"warpath/internal/search"
	"warpath/internal/search/portfolio"
	"warpath/internal/store"
)

const (
	// beat is how often a process tends the running jobs.
	beat = 500 * time.Millisecond

	// sliceTimeout ends a slice that is still in its last attempt. Only a case's
	// first attempt has no shorter limit of its own.
	sliceTimeout = 10 * time.Minute

	// retention is how long River keeps the rows of slices that have ended.
	retention = time.Minute

	// A stop waits riverTimeout for River, which needs the database, and stopTimeout in all.
	riverTimeout = 6 * time.Second
	stopTimeout  = 9 * time.Second

	// spareProcs is how many goroutines can run beside the searching ones.
	spareProcs = 2
)

// Config sets up a process's workers.
type Config struct {
	// Workers is the number of slots: how many slices run at once. With 0, Run searches nothing.
	Workers int

	// Version and Kernel describe the process in the list of workers.
	Version, Kernel string

	// NewStrategy makes the strategy of a name. Nil means one portfolio.Pool. Each result
	// is used by one slice at a time, and kept for the next while a job needs it.
	NewStrategy func(name string) (search.Strategy, error)

	// Unsaved, if set, is the folder for what a stop cannot store, as when a service manager
	// has signalled the database too. Pass it to StoreUnsaved at the next start.
	Unsaved string

	// Observe, if set, is told of each attempt as it ends, from many goroutines.
	Observe func(optimize.Attempt)

	// Log gets the jobs' progress, faults of strategies and trouble with the
	// database, each at a limited rate.
	Log *slog.Logger
}

// MakeRoom raises GOMAXPROCS above the number of workers. The searches never
// block, so if they held every processor, each step of an HTTP request or a query
// would wait for Go's scheduler to preempt one. With processors to spare it is
// the operating system that shares the cores, and it favours threads that wake up.
func MakeRoom(workers int) {
	if procs := runtime.GOMAXPROCS(0); workers > 0 && procs < workers+spareProcs {
		runtime.GOMAXPROCS(min(workers, runtime.NumCPU()) + spareProcs)
	}
}

// Run works on the store's jobs until ctx ends. It then interrupts the searches,
// records what they have found, and returns nil. Once it has started, it outlasts
// any absence of the database.
func Run(ctx context.Context, db *store.Store, config Config) error {
	if config.NewStrategy == nil {
		config.NewStrategy = new(portfolio.Pool).New
	}
	c := &crew{
		Config: config, ctx: ctx, id: uuid.Must(uuid.NewV7()), store: db, shift: NewShift(db, config.Workers),
		shelf:   shelf{newStrategy: config.NewStrategy, idle: map[string][]search.Strategy{}},
		trouble: slog.New(newThrottle(ctx, config.Log.Handler())),
		faults:  slog.New(newThrottle(context.WithoutCancel(ctx), config.Log.Handler())),
	}
	c.shift.log = config.Log
	if config.Workers == 0 {
		c.reuseRecords(ctx)
		return nil
	}
	client, err := c.newClient()
	if err != nil {
		return fmt.Errorf("setting up the workers: %w", err)
	}
	c.chain = chain{db.Pool(), client}
	for client.Start(ctx) != nil && postgres.Sleep(ctx, beat) {
		c.trouble.Warn("the workers are waiting for the database")
	}
	var chores sync.WaitGroup
	defer chores.Wait()
	chores.Go(func() { c.stayListed(ctx) })
	chores.Go(func() { c.reuseRecords(ctx) })
	for ctx.Err() == nil {
		if err := c.tend(ctx); err != nil {
			c.trouble.Warn("the workers cannot tend the jobs", "error", err)
		}
		postgres.Sleep(ctx, beat)
	}
	c.stop(context.WithoutCancel(ctx))
	return nil
}

func (c *crew) newClient() (*river.Client[pgx.Tx], error) {
	workers := river.NewWorkers()
	river.AddWorker(workers, river.WorkFunc(c.work))
	return river.NewClient(riverpgxv5.New(c.store.Pool()), &river.Config{
		Queues:  map[string]river.QueueConfig{queue: {MaxWorkers: c.Workers}},
		Workers: workers,
		Logger:  c.trouble,

		FetchCooldown:     river.FetchCooldownMin, // each link of the chain waits for a fetch
		FetchPollInterval: beat,                   // for when a notification is missed

		JobTimeout:                  sliceTimeout,
		RescueStuckJobsAfter:        sliceTimeout + time.Minute,
		CancelledJobRetentionPeriod: retention,
		CompletedJobRetentionPeriod: retention,
		DiscardedJobRetentionPeriod: retention,

		// Rows live for minutes, so vacuuming is enough. A reindex that met the sessions'
		// lock_timeout would leave an invalid index for good.
		ReindexerSchedule: river.NeverSchedule(),
	})
}

// stop waits for the slices, which have been interrupted, and then records what they could not.
func (c *crew) stop(ctx context.Context) {
	ctx, cancel := context.WithTimeout(ctx, stopTimeout)
	defer cancel()
	waiting, stopWaiting := context.WithTimeout(ctx, riverTimeout)
	defer stopWaiting()
	for (c.hasSlices() || c.riverIsStopping(waiting)) && waiting.Err() == nil {
		postgres.Sleep(waiting, 10*time.Millisecond)
	}
	if waiting.Err() != nil {
		c.Log.Warn("the workers stopped without word from the database")
	}
	if err := c.shift.End(ctx, c.Unsaved); err != nil {
		c.Log.Warn("the workers' last results could not be stored in their jobs", "error", err)
	}
}

// riverIsStopping reports whether River is worth waiting for. Without the database, which
// may go at any moment of a stop, it would spend seconds on trying to say goodbye.
func (c *crew) riverIsStopping(ctx context.Context) bool {
	select {
	case <-c.chain.client.Stopped():
		return false
	default:
		return c.store.Pool().Ping(ctx) == nil
	}
}

func (c *crew) hasSlices() bool {
	c.mu.Lock()
	defer c.mu.Unlock()
	return len(c.active)+len(c.paused) > 0
}

// tend is the beat's work.
func (c *crew) tend(ctx context.Context) error {
	asked := time.Now()
	running, err := c.shift.Tend(ctx)
	if running == nil {
		return err
	}
	c.interrupt(running, asked)
	c.shelf.keepFor(running)
	if len(running) > 0 {
		err = cmp.Or(err, c.chain.mend(ctx))
	}
	return err
}
