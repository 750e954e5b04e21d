package postgres_test

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"os"
	"strings"
	"testing"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"
	"github.com/stretchr/testify/require"

	"warpath/internal/postgres"
	"warpath/internal/postgres/pgtest"
	"warpath/internal/servicetest"
	"warpath/migrations"
)

// logLines hands over each line of a log, or drops it if the last is still unread.
type logLines chan string

func (l logLines) Write(line []byte) (int, error) {
	select {
	case l <- string(line):
	default:
	}
	return len(line), nil
}

func TestAWaitForMigrationsIsLoggedWithItsHolder(t *testing.T) {
	t.Parallel()
	url, ctx := pgtest.URL(t), t.Context()
	holder, err := pgx.Connect(ctx, url)
	require.NoError(t, err)
	defer holder.Close(ctx)
	_, err = holder.Exec(ctx, `SELECT pg_advisory_lock(x'77617270617468'::bigint)`) // as the first release takes it
	require.NoError(t, err)

	log, opened := make(logLines, 1), make(chan error)
	go func() {
		db, err := postgres.Config{URL: url, Log: slog.New(slog.NewTextHandler(log, nil))}.Open(ctx)
		if err == nil {
			defer db.Close()
			var free bool
			if err = db.Pool().QueryRow(ctx, `SELECT pg_try_advisory_xact_lock(x'77617270617468'::bigint)`).Scan(&free); err == nil && !free {
				err = errors.New("the lock is still held")
			}
		}
		opened <- err
	}()
	select {
	case line := <-log:
		require.Contains(t, line, fmt.Sprint("holder_pid=", holder.PgConn().PID()))
	case err := <-opened:
		require.FailNow(t, "Open did not wait", "%v", err)
	}
	require.NoError(t, holder.Close(ctx))
	require.NoError(t, <-opened)
}

func TestAMigrationIsLoggedOnlyWhenThereIsOne(t *testing.T) {
	t.Parallel()
	url := pgtest.URL(t)
	start := func() string {
		var log strings.Builder
		db, err := postgres.Config{URL: url, Log: slog.New(slog.NewTextHandler(&log, nil))}.Open(t.Context())
		require.NoError(t, err)
		db.Close()
		return log.String()
	}
	require.Regexp(t, fmt.Sprintf(`migrating .* from=0 to=%d\n.*migrated .* took=`, migrations.Version), start())
	require.Empty(t, start())
}

func TestAWaitForMigrationsCanBeInterrupted(t *testing.T) {
	t.Parallel()
	url := pgtest.URL(t)
	holder, err := pgx.Connect(t.Context(), url)
	require.NoError(t, err)
	defer holder.Close(t.Context())
	_, err = holder.Exec(t.Context(), `SELECT pg_advisory_lock(x'77617270617468'::bigint)`)
	require.NoError(t, err)

	ctx, interrupt := context.WithCancel(t.Context())
	log := make(logLines, 1)
	go func() { <-log; interrupt() }()
	_, err = postgres.Config{URL: url, Log: slog.New(slog.NewTextHandler(log, nil))}.Open(ctx)
	require.ErrorIs(t, err, context.Canceled)
}

func TestALaterSchemaIsNoticedWhileRunning(t *testing.T) {
	t.Parallel()
	url := pgtest.URL(t)
	db := open(t, url)
	pgtest.Exec(t, url, `INSERT INTO goose_db_version (version_id, is_applied) VALUES (9999, true)`)
	ctx, cancel := context.WithTimeout(t.Context(), servicetest.Patience)
	defer cancel()
	require.ErrorContains(t, db.WatchSchema(ctx), "newer than this program: its schema has version 9999")
}

func TestAProcessThatFreezesWhileMigratingGivesUpTheLock(t *testing.T) {
	if os.Getenv("WARPATH_LONG") != "1" {
		t.Skip("set WARPATH_LONG=1 to run it")
	}
	t.Parallel()
	url := pgtest.URL(t)
	frozen := postgres.Config{URL: url, MigrateQueue: func(ctx context.Context, _ *pgxpool.Pool) error {
		ctx, cancel := context.WithTimeout(ctx, servicetest.Patience)
		defer cancel()
		other, err := postgres.Config{URL: url}.Open(ctx)
		if err == nil {
			other.Close()
		}
		return err
	}}
	db, err := frozen.Open(t.Context())
	require.NoError(t, err)
	db.Close()
}
