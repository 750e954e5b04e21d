package postgres_test

import (
	"io"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"warpath/internal/postgres"
	"warpath/internal/postgres/pgtest"
	"warpath/internal/servicetest"
)

func TestACopyIsEndedWhenItStallsAndNotWhenItLasts(t *testing.T) {
	t.Parallel()
	db, ctx := open(t, pgtest.URL(t)), t.Context()
	conn, err := db.AcquireBulk(ctx)
	require.NoError(t, err)
	defer conn.Release()
	source, rows := io.Pipe()
	defer rows.Close()
	copied := make(chan error, 1)
	go func() {
		_, err := conn.Conn().PgConn().CopyFrom(ctx, source, `CREATE TABLE words (word text); COPY words FROM STDIN`)
		source.Close()
		copied <- err
	}()

	sweep, sent := db.Sweeper(), 0
	for range 3 * postgres.FrozenSweeps {
		n, err := io.WriteString(rows, strings.Repeat("word\n", 100))
		require.NoError(t, err)
		sent += n
		require.Eventually(t, func() bool {
			var waiting bool
			err := db.Pool().QueryRow(ctx, `
				SELECT wait_event_type = 'Client' FROM pg_stat_activity JOIN pg_stat_progress_copy USING (pid)
				WHERE pid = $1 AND bytes_processed = $2`, conn.Conn().PgConn().PID(), sent).Scan(&waiting)
			return err == nil && waiting
		}, servicetest.Patience, servicetest.Tick/5, "the COPY goes on")
		sweep(ctx)
	}
	for range postgres.FrozenSweeps - 1 {
		sweep(ctx)
	}
	rows.Close()
	require.Error(t, <-copied)
}
