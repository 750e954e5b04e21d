// Package store keeps jobs in Postgres. It holds all of Warpath's SQL, and is
// the only code that enqueues slices.
//
// Every change to a job is one transaction that first locks the job's row (see
// ledger), so changes to a job happen one at a time, its summary always matches
// its cases, and no two writers can deadlock. Solutions are replayed before the
// lock is taken.
//
// Errors carry a job.Code. While the database is away, every method returns one
// of the code job.Unavailable within seconds, and works again once it is back.
package store

import (
	"context"
	"fmt"
	"log/slog"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"
	"github.com/riverqueue/river"
	"github.com/riverqueue/river/riverdriver/riverpgxv5"
	"github.com/riverqueue/river/rivermigrate"

	"warpath/internal/postgres"
)

const (
	readTimeout  = postgres.ReadTimeout
	writeTimeout = postgres.WriteTimeout
)

// Store is a database of jobs. It is safe for concurrent use, and any number of
// processes may have the same database open.
type Store struct {
	*postgres.DB
	pool   *pgxpool.Pool
	slices *river.Client[pgx.Tx] // only inserts
}

// Config says which database to open. Only URL is required.
type Config postgres.Config

// Open opens the database at a Postgres URL, with the defaults of Config.
func Open(ctx context.Context, url string) (*Store, error) { return Config{URL: url}.Open(ctx) }

// Open connects to the database and brings its schema up to date.
func (c Config) Open(ctx context.Context) (*Store, error) {
	c.MigrateQueue = migrateRiver
	db, err := postgres.Config(c).Open(ctx)
	if err != nil {
		return nil, err
	}
	s := &Store{DB: db, pool: db.Pool()}
	s.slices, err = river.NewClient(riverpgxv5.New(s.pool), &river.Config{
		FetchCooldown: river.FetchCooldownMin, // River announces at most one insert in this time
		Logger:        slog.New(slog.DiscardHandler),
	})
	if err != nil {
		db.Close()
		return nil, err
	}
	return s, nil
}

func migrateRiver(ctx context.Context, pool *pgxpool.Pool) error {
	rivers, err := rivermigrate.New(riverpgxv5.New(pool), &rivermigrate.Config{Logger: slog.New(slog.DiscardHandler)})
	if err != nil {
		return err
	}
	if _, err := rivers.Migrate(ctx, rivermigrate.DirectionUp, nil); err != nil {
		return fmt.Errorf("migrating River's tables: %w", err)
	}
	return nil
}

func classify(err error) error { return postgres.Classify(err) }

func (s *Store) acquireBulk(ctx context.Context) (*pgxpool.Conn, error) { return s.AcquireBulk(ctx) }

func read[T any](ctx context.Context, s *Store, scan pgx.RowToFunc[T], sql string, args ...any) ([]T, error) {
	return postgres.Read(ctx, s.DB, scan, sql, args...)
}
