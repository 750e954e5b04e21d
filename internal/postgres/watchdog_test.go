package postgres_test

import (
	"context"
	"log/slog"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/sync/errgroup"

	"warpath/internal/job"
	"warpath/internal/postgres"
	"warpath/internal/postgres/pgtest"
	"warpath/internal/servicetest"
)

// The three cases each wait for seconds, so they wait together.
func TestTheWatchdogTellsSilenceFromSlowness(t *testing.T) {
	t.Parallel()
	ctx, cancel := context.WithTimeout(t.Context(), servicetest.Patience)
	defer cancel()
	open := func() (*postgres.DB, *pgtest.Proxy) {
		network := pgtest.NewProxy(t, pgtest.URL(t))
		db, err := postgres.Config{URL: network.URL, Log: slog.New(slog.DiscardHandler)}.Open(ctx)
		require.NoError(t, err)
		t.Cleanup(db.Close)
		return db, network
	}
	var cases errgroup.Group

	slow, _ := open()
	cases.Go(func() error {
		_, err := slow.Pool().Exec(ctx, `SELECT pg_sleep(5)`)
		return err
	})

	writer, network := open()
	tx, err := writer.Pool().Begin(ctx)
	require.NoError(t, err)
	_, err = tx.Exec(ctx, `SET LOCAL idle_in_transaction_session_timeout = 0; SELECT FROM goose_db_version FOR UPDATE`)
	require.NoError(t, err)
	network.SilenceAfter(0)
	cases.Go(func() error {
		assert.Error(t, tx.Commit(ctx))
		_, err := writer.Pool().Exec(ctx, `SELECT FROM goose_db_version FOR UPDATE`) // so the session at the other end has gone too
		return err
	})

	reader, network := open()
	conn, err := reader.AcquireBulk(ctx)
	require.NoError(t, err)
	network.SilenceAfter(100_000)
	cases.Go(func() error {
		defer conn.Release()
		var rows int
		result, _ := conn.Query(ctx, `SELECT repeat('x', 1000) FROM generate_series(1, 200)`)
		for result.Next() {
			rows++
		}
		last := postgres.Classify(result.Err())
		assert.Greater(t, rows, 1)
		assert.ErrorContains(t, last, "went silent")
		assert.Equal(t, job.Unavailable, job.CodeOf(last))
		return nil
	})
	require.NoError(t, cases.Wait())
}
