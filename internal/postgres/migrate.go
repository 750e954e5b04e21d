package postgres

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"
	"github.com/jackc/pgx/v5/stdlib"
	"github.com/pressly/goose/v3"
	"golang.org/x/sync/errgroup"

	"warpath/migrations"
)

// migrationLock is the key of the advisory lock around migrations: "warpath" in ASCII.
const migrationLock int64 = 0x77617270617468

const (
	lockPoll       = 50 * time.Millisecond
	lockHeartbeat  = time.Second
	firstWaitLog   = time.Second
	repeatWaitLogs = 10 * time.Second
)

// migrate applies Warpath's migrations and the queue's, one process at a time.
//
// They run in several transactions, so one more holds the lock meanwhile. The lock
// goes with that transaction, and the server ends it if this process freezes.
func (c Config) migrate(ctx context.Context, pool *pgxpool.Pool) error {
	conn, err := pool.Acquire(ctx)
	if err != nil {
		return err
	}
	defer conn.Release()
	lock, err := conn.BeginTx(ctx, pgx.TxOptions{IsoLevel: pgx.ReadCommitted})
	if err != nil {
		return err
	}
	defer lock.Rollback(ctx) //nolint:errcheck // if it fails, Release drops the connection
	if err := awaitMigrationLock(ctx, lock, c.Log); err != nil {
		return fmt.Errorf("waiting for another process's migrations: %w", err)
	}

	done := make(chan struct{})
	group, ctx := errgroup.WithContext(ctx)
	group.Go(func() error {
		defer close(done)
		return c.applyMigrations(ctx, pool)
	})
	group.Go(func() error {
		for start, next := time.Now(), repeatWaitLogs; ; {
			select {
			case <-done:
				return nil
			case <-time.After(lockHeartbeat):
			}
			if _, err := lock.Exec(ctx, `SELECT 1`); err != nil {
				return fmt.Errorf("holding the lock on migrations: %w", err)
			}
			if time.Since(start) > next {
				c.Log.Warn("still migrating the database; pg_stat_activity shows whether a lock is in the way", "for", next)
				next += repeatWaitLogs
			}
		}
	})
	return group.Wait()
}

func awaitMigrationLock(ctx context.Context, lock pgx.Tx, log *slog.Logger) error {
	for start, next := time.Now(), firstWaitLog; ; {
		var taken bool
		if err := lock.QueryRow(ctx, `SELECT pg_try_advisory_xact_lock($1)`, migrationLock).Scan(&taken); err != nil || taken {
			return err
		}
		if time.Since(start) > next {
			var holder int
			err := lock.QueryRow(ctx, `
				SELECT pid FROM pg_locks JOIN pg_database ON pg_database.oid = database
				WHERE locktype = 'advisory' AND granted AND datname = current_database() AND (classid::bigint << 32) + objid::bigint = $1`,
				migrationLock).Scan(&holder)
			if err == nil {
				log.Warn("waiting for the lock on migrations; if no other warpath is starting, end its holder with pg_terminate_backend",
					"holder_pid", holder)
			} else if !errors.Is(err, pgx.ErrNoRows) {
				return err
			}
			next += repeatWaitLogs
		}
		select {
		case <-time.After(lockPoll):
		case <-ctx.Done():
			return ctx.Err()
		}
	}
}

func (c Config) applyMigrations(ctx context.Context, pool *pgxpool.Pool) error {
	// These connections keep the planner's defaults, and wait for a lock as long as it takes.
	db := stdlib.OpenDB(*pool.Config().ConnConfig, stdlib.OptionAfterConnect(limitIdling))
	defer db.Close()
	ours, err := goose.NewProvider(goose.DialectPostgres, db, migrations.Files, goose.WithDisableGlobalRegistry(true))
	if err != nil {
		return err
	}
	found, known, err := ours.GetVersions(ctx)
	if err != nil {
		return fmt.Errorf("reading the schema's version: %w", err)
	}
	if found > known {
		return fmt.Errorf("the database is newer than this program: its schema has version %d, and this release knows up to %d; upgrade warpath", found, known)
	}
	if _, err := ours.Up(ctx); err != nil {
		return fmt.Errorf("migrating the database: %w", err)
	}

	if c.MigrateQueue == nil {
		return nil
	}
	return c.MigrateQueue(ctx, pool)
}
