package schedule

import (
	"context"
	"fmt"
	"log/slog"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"
	"github.com/riverqueue/river"
	"github.com/riverqueue/river/riverdriver/riverpgxv5"
	"github.com/riverqueue/river/rivermigrate"
	"github.com/riverqueue/river/rivertype"

	"warpath/internal/postgres"
	"warpath/internal/store"
)

// Open opens a database, and migrates River's tables too. The store that it returns
// calls a worker to each job that it sets running.
func Open(ctx context.Context, config postgres.Config) (*store.Store, error) {
	config.MigrateQueue = migrateRiver
	db, err := config.Open(ctx)
	if err != nil {
		return nil, err
	}
	client, err := river.NewClient(riverpgxv5.New(db.Pool()), &river.Config{
		FetchCooldown: river.FetchCooldownMin, // River announces at most one insert in this time
		Logger:        slog.New(slog.DiscardHandler),
	})
	if err != nil {
		db.Close()
		return nil, err
	}
	// If the call fails, the job is stored all the same, and the next beat makes up for it.
	return store.New(db, func(ctx context.Context) { _ = chain{db.Pool(), client}.extend(ctx) }), nil
}

func migrateRiver(ctx context.Context, pool *pgxpool.Pool) error {
	migrator, err := rivermigrate.New(riverpgxv5.New(pool), &rivermigrate.Config{Logger: slog.New(slog.DiscardHandler)})
	if err != nil {
		return err
	}
	if _, err := migrator.Migrate(ctx, rivermigrate.DirectionUp, nil); err != nil {
		return fmt.Errorf("migrating River's tables: %w", err)
	}
	return nil
}

// queue is River's queue of slices.
const queue = "slices"

// link is the River job that calls a slot to a slice. Which job it works on is decided only then.
type link struct{}

// Kind implements river.JobArgs.
func (link) Kind() string { return "slice" }

// Hooks implements river.JobArgsWithHooks. River may stamp a job by this machine's clock,
// and would then hold it back until the database's agrees.
func (link) Hooks() []rivertype.Hook {
	return []rivertype.Hook{river.HookInsertBeginFunc(func(_ context.Context, params *rivertype.JobInsertParams) error {
		params.ScheduledAt = new(time.Unix(0, 0))
		return nil
	})}
}

// chain keeps one slice waiting.
type chain struct {
	pool   *pgxpool.Pool
	client *river.Client[pgx.Tx]
}

// lockQueue begins a transaction that holds the right to enqueue. All jobs wait
// for it, so a process that freezes loses it soon. The key is "slices" in ASCII.
const lockQueue = `BEGIN; SET LOCAL idle_in_transaction_session_timeout = '2s'; SET LOCAL synchronous_commit = off;
	SELECT pg_advisory_xact_lock(126909461783923)`

// waiting asks for a slice that is waiting. In order of their ids, Postgres would read
// the ended ones too. River writes to these parameters, so they cannot be shared.
func waiting() *river.JobListParams {
	return river.NewJobListParams().Queues(queue).States(rivertype.JobStateAvailable).
		OrderBy(river.JobListOrderByScheduledAt, river.SortOrderAsc).First(1)
}

// extend enqueues a slice unless one is waiting. Nothing else enqueues, and a lock
// makes the check and the insert one step, so slices never pile up. River's unique
// jobs cannot do this, since they count the running ones too.
func (c chain) extend(ctx context.Context) error {
	ctx, cancel := context.WithTimeout(ctx, postgres.ReadTimeout)
	defer cancel()
	return postgres.Classify(pgx.BeginTxFunc(ctx, c.pool, pgx.TxOptions{BeginQuery: lockQueue}, func(tx pgx.Tx) error {
		found, err := c.client.JobListTx(ctx, tx, waiting())
		if err == nil && len(found.Jobs) == 0 {
			_, err = c.client.InsertTx(ctx, tx, link{}, &river.InsertOpts{Queue: queue, MaxAttempts: 1})
		}
		return err
	}))
}

// mend is extend for when a slice is probably waiting, and spares the lock if so.
func (c chain) mend(ctx context.Context) error {
	ctx, cancel := context.WithTimeout(ctx, postgres.ReadTimeout)
	defer cancel()
	if found, err := c.client.JobList(ctx, waiting()); err != nil || len(found.Jobs) > 0 {
		return postgres.Classify(err)
	}
	return c.extend(ctx)
}
