package store_test

import (
	"context"
	"log/slog"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/sync/errgroup"

	"warpath/internal/job"
	"warpath/internal/postgres/pgtest"
	"warpath/internal/store"
	"warpath/internal/store/storetest"
	"warpath/internal/war"
)

// The three cases each wait for seconds, so they wait together.
func TestTheWatchdogTellsSilenceFromSlowness(t *testing.T) {
	t.Parallel()
	ctx, cancel := context.WithTimeout(t.Context(), storetest.Patience)
	defer cancel()
	open := func() (*store.Store, *pgtest.Proxy, job.ID) {
		network := pgtest.NewProxy(t, pgtest.URL(t))
		db, err := store.Config{URL: network.URL, Log: slog.New(slog.DiscardHandler)}.Open(ctx)
		require.NoError(t, err)
		t.Cleanup(db.Close)
		return db, network, storetest.Submit(t, db, war.Recipe{Cases: 200, Cards: 500, Seed: 1}, job.Options{}).ID
	}
	var cases errgroup.Group

	slow, _, _ := open()
	cases.Go(func() error {
		_, err := slow.Pool().Exec(ctx, `SELECT pg_sleep(5)`)
		return err
	})

	writer, network, locked := open()
	tx, err := writer.Pool().Begin(ctx)
	require.NoError(t, err)
	_, err = tx.Exec(ctx, `SET LOCAL idle_in_transaction_session_timeout = 0; SELECT FROM jobs FOR UPDATE`)
	require.NoError(t, err)
	network.SilenceAfter(0)
	cases.Go(func() error {
		assert.Error(t, tx.Commit(ctx))
		_, err := writer.Stop(ctx, locked) // so the session at the other end has gone too
		return err
	})

	reader, network, id := open()
	snapshot, err := reader.Snapshot(ctx, id)
	require.NoError(t, err)
	network.SilenceAfter(100_000)
	cases.Go(func() error {
		defer snapshot.Close()
		var rows int
		var last error
		for _, last = range snapshot.Deals(ctx) {
			rows++
		}
		assert.Greater(t, rows, 1)
		assert.ErrorContains(t, last, "went silent")
		assert.Equal(t, job.Unavailable, job.CodeOf(last))
		return nil
	})
	require.NoError(t, cases.Wait())
}
