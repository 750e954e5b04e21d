package postgres_test

import (
	"log/slog"
	"testing"

	"github.com/stretchr/testify/require"
	"go.uber.org/goleak"

	"warpath/internal/job"
	"warpath/internal/postgres"
	"warpath/internal/postgres/pgtest"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m, pgtest.IgnoreServer) }

// open opens the database at a URL until the test ends.
func open(t *testing.T, url string) *postgres.DB {
	t.Helper()
	db, err := postgres.Config{URL: url, Log: slog.New(slog.DiscardHandler)}.Open(t.Context())
	require.NoError(t, err)
	t.Cleanup(db.Close)
	return db
}

// write changes a row through the main pool.
func write(t *testing.T, db *postgres.DB) error {
	_, err := db.Pool().Exec(t.Context(), `UPDATE work_clock SET elapsed_ns = elapsed_ns + $1`, 1)
	return postgres.Classify(err)
}

func requireCode(t *testing.T, err error, code job.Code, text string) {
	t.Helper()
	require.ErrorContains(t, err, text)
	require.Equal(t, code, job.CodeOf(err), "%v", err)
}
